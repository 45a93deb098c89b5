import type { EvidenceClass } from "../../src/engine/domain/evidence.ts";
import { Random } from "../../src/lib/random.ts";
import { classesPassedBy, countClasses, cutsOf, type GradedRun } from "../../src/service/calibrations/cuts.ts";
import { certifiedCut } from "../../src/stats/risk-control.ts";

const MAX_RISK = 0.05;
const TRIALS = 1_000;

/** For each class: its share of all runs, and its true rate of errors. */
type World = [name: EvidenceClass, share: number, errorRate: number][];

const WORLDS: Record<string, World> = {
  "strong evidence is safe": [
    ["two_kinds_agree", 0.8, 0.015],
    ["one_kind_agrees", 0.1, 0.2],
    ["agree_after_dispute", 0.1, 0.35],
  ],
  "the second cut is just too risky": [
    ["two_kinds_agree", 0.7, 0.01],
    ["one_solution", 0.3, 0.147],
  ],
  "every cut is just too risky": [
    ["own_check", 0.3, 0.051],
    ["two_kinds_agree", 0.4, 0.051],
    ["one_solution", 0.3, 0.051],
  ],
  "the classes are out of order": [
    ["own_check", 0.1, 0.3],
    ["two_kinds_agree", 0.7, 0.02],
    ["one_solution", 0.2, 0.04],
  ],
};

export interface Trials {
  world: string;
  items: number;
  /** Of the trials, those in which a cut was certified, and those in which its true risk was above `max_risk`. */
  certified: number;
  exceeded: number;
}

/** Calibrates on samples from made-up populations whose true risks are known. */
export function benchCalibration(): Trials[] {
  const random = new Random(1);
  return Object.entries(WORLDS).flatMap(([name, world]) =>
    [100, 500].map((items) => {
      const found = { world: name, items, certified: 0, exceeded: 0 };
      for (let trial = 0; trial < TRIALS; trial++) {
        const runs = Array.from({ length: items }, () => draw(world, random));
        const cut = certifiedCut(cutsOf(countClasses(runs)), MAX_RISK);
        if (cut) found.certified++;
        if (cut && trueRisk(world, classesPassedBy(cut)) > MAX_RISK) found.exceeded++;
      }
      return found;
    }),
  );
}

function draw(world: World, random: Random): GradedRun {
  let point = random.fraction();
  for (const [name, share, errorRate] of world) {
    point -= share;
    if (point < 0) return { class: name, isCorrect: !random.chance(errorRate), isHeld: false };
  }
  return draw(world, random);
}

function trueRisk(world: World, passed: readonly EvidenceClass[]): number {
  const within = world.filter(([name]) => passed.includes(name));
  const errors = within.reduce((sum, [, share, errorRate]) => sum + share * errorRate, 0);
  return errors / within.reduce((sum, [, share]) => sum + share, 0);
}
