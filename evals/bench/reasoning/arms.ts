import { type Game24Settings, game24Settings } from "../../../src/engine/tasks/game24/settings.ts";
import { EXPERIMENTS, type ExperimentName } from "./experiments.ts";

export type Lookahead = Game24Settings["lookahead"];
export const LOOKAHEADS: readonly Lookahead[] = game24Settings.shape.lookahead.unwrap().options;

/** In the order that they run: the baseline of an `exact` figure, and the `cr` that is matched, come first. */
const ARM_NAMES = [
  "cot",
  "two-line",
  "pal",
  "cot-sc",
  "random",
  "cr",
  "cr-blind",
  "cr-build",
  "cr-verify",
  "cr-steps",
  "cot-sc-equal",
  "auto",
  "tot",
] as const;
export type ArmName = (typeof ARM_NAMES)[number];

const FOR_PUZZLES: readonly ArmName[] = ["random", "tot"];
/** These look into one part of `solutions` mode, and run only when they are named. */
const STUDIES: readonly ArmName[] = ["two-line", "pal", "cr-blind", "cr-build", "cr-verify", "cr-steps"];
const BY_LOOKAHEAD: readonly ArmName[] = ["random", "cr", "cot-sc-equal", "auto"];

export interface Arm {
  name: ArmName;
  /** Null where it plays no part. */
  lookahead: Lookahead | null;
  /** Of self-consistency. */
  samples: number | null;
}

export function hasLookahead(experiment: ExperimentName): boolean {
  return EXPERIMENTS[experiment].task === "game24";
}

export function armNamesOf(experiment: ExperimentName): ArmName[] {
  return ARM_NAMES.filter((name) => !(hasLookahead(experiment) ? STUDIES : FOR_PUZZLES).includes(name));
}

export function usualArmsOf(experiment: ExperimentName): ArmName[] {
  return armNamesOf(experiment).filter((name) => !STUDIES.includes(name));
}

/** The arms asked for, and those without which they would mean nothing. */
export function planArms(experiment: ExperimentName, asked: readonly ArmName[], lookaheads = LOOKAHEADS): Arm[] {
  const armsAt = (lookahead: Lookahead | null, among: readonly ArmName[]): Arm[] => {
    const names = new Set(asked.filter((name) => among.includes(name)));
    if (names.has("cot-sc-equal")) names.add("cr");
    if (lookahead === "exact" && names.size > 0) names.add("random");
    return among
      .filter((name) => names.has(name))
      .map((name) => ({ name, lookahead, samples: name === "cot-sc" ? 5 : null }));
  };
  if (!hasLookahead(experiment)) return armsAt(null, ARM_NAMES);
  return [
    ...armsAt(null, ["cot", "cot-sc"]),
    ...lookaheads.flatMap((lookahead) => armsAt(lookahead, BY_LOOKAHEAD)),
    ...armsAt(null, ["tot"]),
  ];
}

export function labelOf({ name, lookahead, samples }: Arm): string {
  const details = [lookahead, samples && `${samples} ${samples === 1 ? "sample" : "samples"}`].filter(Boolean);
  return details.length > 0 ? `${name} (${details.join(", ")})` : name;
}
