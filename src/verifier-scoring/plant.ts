import { checkMath } from "../engine/checkers/math/index.ts";
import { Random } from "../lib/random.ts";
import type { GivenStep } from "../service/runs/ruling-schemas.ts";
import type { KnownCase } from "./cases.ts";
import { type Comparison, comparisonsIn, showComparison } from "./comparisons.ts";

export const ERROR_KINDS = ["result", "operand", "relation"] as const;
export type ErrorKind = (typeof ERROR_KINDS)[number];

export interface PlantedCase extends KnownCase {
  planted: ErrorKind;
}

const OPPOSITE: Record<string, string> = {
  "=": "≠",
  "≠": "=",
  "<": ">",
  ">": "<",
  "≤": ">",
  "≥": "<",
  "<=": ">",
  ">=": "<",
};

const SPOIL: Record<ErrorKind, (sound: Comparison, random: Random) => Comparison> = {
  result: (sound, random) => ({ ...sound, right: withAnotherNumber(sound.right, random) }),
  operand: (sound, random) => ({ ...sound, left: withAnotherNumber(sound.left, random) }),
  relation: (sound) => ({ ...sound, sign: OPPOSITE[sound.sign] ?? sound.sign }),
};

/**
 * The same case with one error in its candidate, or null where that holds no arithmetic to spoil. The math checker must
 * find the comparison true before and false after, so a change that leaves it true (`0 * 5` to `0 * 6`) is never used.
 */
export function plantError(sound: KnownCase, random: Random): PlantedCase | null {
  const { candidate } = sound;
  const holding = comparisonsIn(typeof candidate === "string" ? candidate : candidate.claim).filter(
    (comparison) => checkMath(showComparison(comparison)).verdict === "valid",
  );
  for (const planted of random.shuffled(ERROR_KINDS)) {
    for (const comparison of random.shuffled(holding)) {
      const spoilt = SPOIL[planted](comparison, random);
      if (checkMath(showComparison(spoilt)).verdict !== "invalid") continue;
      return { ...sound, candidate: replaced(candidate, comparison, spoilt), sound: false, planted };
    }
  }
  return null;
}

/** Up to `count` pairs, each a sound step and then the same step with an error, so that nothing else tells them apart. */
export function plantedPairs(cases: readonly KnownCase[], count: number, seed: number): KnownCase[] {
  const random = new Random(seed, "plant");
  const pairs: KnownCase[] = [];
  for (const sound of random.shuffled(cases.filter((each) => each.sound))) {
    if (pairs.length >= 2 * count) break;
    const wrong = plantError(sound, random);
    if (wrong) pairs.push(sound, wrong);
  }
  return pairs;
}

/** A near miss in the whole part of one number. Changed decimals could pass for rounding. */
function withAnotherNumber(side: string, random: Random): string {
  const numbers = [...side.matchAll(/(?<![\d.,])\d+/g)];
  if (numbers.length === 0) return side;
  const { 0: digits, index } = random.pick(numbers);
  const [number, slip] = [BigInt(digits), BigInt(random.pick([1, 2, 3, 10]))];
  const changed = number > slip && random.chance(0.5) ? number - slip : number + slip;
  return side.slice(0, index) + changed + side.slice(index + digits.length);
}

/** The formal part changes with the words, so that their disagreement does not give the error away. */
function replaced(step: GivenStep, sound: Comparison, spoilt: Comparison): GivenStep {
  const [before, after] = [showComparison(sound), showComparison(spoilt)];
  const inClaim = (claim: string): string =>
    claim.slice(0, sound.start) + after + claim.slice(sound.start + before.length);
  if (typeof step === "string") return inClaim(step);
  const formal = step.formal && { ...step.formal, source: step.formal.source.replace(before.trim(), after.trim()) };
  return { ...step, claim: inClaim(step.claim), formal };
}
