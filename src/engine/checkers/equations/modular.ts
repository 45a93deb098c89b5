import { approximate } from "../math/index.ts";
import { withDigits } from "../notation/words.ts";

const CLOCKS = [12, 24];

/**
 * Whether one side is what the other leaves on division by a number that the problem names. That is how arithmetic
 * modulo 7, in Z_7 or on a 12-hour clock looks, in whatever words it is asked for, and a slip seldom looks so.
 */
export function isResidue(left: string, right: string, problem: string): boolean {
  const [value, residue] = [approximate(left), approximate(right)];
  if (value === null || residue === null || ![value, residue].every(Number.isSafeInteger)) return false;
  const named = (withDigits(problem).match(/\d+/g) ?? []).map(Number);
  const moduli = /clock/i.test(problem) ? [...named, ...CLOCKS] : named;
  return moduli.some(
    (modulus) => modulus > 1 && residue >= 0 && residue <= modulus && (value - residue) % modulus === 0,
  );
}
