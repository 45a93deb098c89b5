import { Random } from "../lib/random.ts";
import type { GivenStep, VerifierCase } from "../service/runs/ruling-schemas.ts";

/** A step whose right verdict is known. */
export interface KnownCase extends VerifierCase {
  sound: boolean;
}

/** Each step of a sound solution, judged after the steps before it. */
export function soundCases(problem: KnownCase["problem"], steps: readonly GivenStep[]): KnownCase[] {
  return steps.map((candidate, index) => ({ problem, steps: steps.slice(0, index), candidate, sound: true }));
}

/** At most `limit` cases, drawn at random: half sound and half wrong, as far as there are enough of each. */
export function sampleCases(cases: readonly KnownCase[], limit: number, seed: number): KnownCase[] {
  const shuffled = new Random(seed, "sample").shuffled(cases);
  const sound = shuffled.filter((each) => each.sound);
  const wrong = shuffled.filter((each) => !each.sound).slice(0, Math.max(Math.ceil(limit / 2), limit - sound.length));
  const chosen = new Set([...wrong, ...sound.slice(0, limit - wrong.length)]);
  return shuffled.filter((each) => chosen.has(each));
}
