import { Random } from "../../../lib/random.ts";
import type { Bindings } from "./evaluate.ts";
import { integer, type Value } from "./value.ts";

const WHOLE = [1, 2, 3, -1, 0, -2, 5, 12];
/** Where the scattered points lie, roughly: near zero and farther off, on both sides. */
const SCATTERED = [0.7, 1.4, -0.4, 2.9, -1.9, 0.2, 4.6, -3.3, -0.9, 7.2];

function points(variables: string[], pool: number[], near: (number: number) => Value): Bindings[] {
  return pool.map((_, turn) => {
    const pick = (place: number): number => pool[(turn + place * (1 + (turn % 3))) % pool.length] ?? 0;
    return new Map(variables.map((name, place) => [name, near(pick(place))]));
  });
}

/** Small whole numbers, which make the clearest counterexamples. */
export function wholePoints(variables: string[]): Bindings[] {
  return points(variables, WHOLE, (number) => integer(BigInt(number)));
}

/**
 * Points that a false claim cannot be written to meet. They are drawn from the claim's own text, and each has its own
 * prime denominator, so they lie on no grid that a period such as that of `sin(1000πx)` could match.
 */
export function scatteredPoints(variables: string[], claim: string): Bindings[] {
  const random = new Random(claim);
  return points(variables, SCATTERED, (number) => {
    const bottom = primeFrom(random.int(30_000, 60_000));
    const top = Math.round((number + (random.fraction() - 0.5) / 10) * bottom);
    return integer(BigInt(top), BigInt(bottom));
  });
}

function primeFrom(start: number): number {
  for (let divisor = 2; divisor * divisor <= start; divisor++) if (start % divisor === 0) return primeFrom(start + 1);
  return start;
}
