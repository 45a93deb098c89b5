import type { GeneratedProblem } from "../generators/generator.ts";
import { wordProblems } from "../generators/word-problems.ts";
import type { SimulatorSettings } from "../simulator/settings.ts";

/**
 * Fixed before the router was first measured, and not to be tuned. By these rates a chain of thought gets about 96% of
 * the easy problems right and a third of the hard ones, and a second cheap attempt repeats 7 in 10 of its mistakes.
 */
export const MIX_SIMULATOR = {
  errorRate: 0.01,
  errorGrowth: 0.04,
  sameMistakeRate: 0.7,
  verdictErrorRate: 0.02,
  untidyRate: 0.1,
} satisfies SimulatorSettings;

export const MIX_SIZE = 1_000;
/** Figures are reported on one seed. Anything that is fitted is fitted on the other. */
export const MIX_SEEDS = { reported: 1, fitted: 2 };
const EASY_SHARE = 0.6;

/** Word problems, which no check can prove or refute. */
export function mixOfProblems(count: number, seed: number): GeneratedProblem[] {
  const easy = Math.round(count * EASY_SHARE);
  return [
    ...wordProblems({ count: easy, seed, level: "easy" }),
    ...wordProblems({ count: count - easy, seed, level: "hard" }),
  ];
}
