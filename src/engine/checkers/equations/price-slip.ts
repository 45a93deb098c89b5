import { approximate } from "../math/index.ts";
import { mayBeRounding } from "./rounding.ts";
import type { Side } from "./sides.ts";
import type { Token } from "./tokens.ts";

/** Less than a change of unit makes, even from long tons to tonnes, and less than the usual taxes and discounts. */
const LARGEST_SLIP = 0.01;
const PRODUCT = /^[\d.,]+ ?[*×] ?[\d.,]+$/;

/**
 * `14 chairs * $89.50 = $1249`. The word beside a quantity may be a rate or a scale, such as points or MWh, and no list
 * holds them all. But none of them moves a result by so little, so a near miss is a slip whatever the word means.
 */
export function isPriceSlip(tokens: readonly Token[], left: Side, right: Side): boolean {
  const [currency = ""] = right.units;
  if (!/^[$€£]$/.test(currency) || !left.units.includes(currency) || !PRODUCT.test(left.math)) return false;
  // Another number, or words after the result, may add a small fee.
  const hasMore =
    tokens.slice(0, left.start).some(({ kind }) => kind === "number") ||
    tokens.slice(right.end).some(({ kind }) => kind !== "stop");
  if (hasMore || mayBeRounding(left.math, right.math, { places: null, isToNearest: false })) return false;
  return Math.abs((approximate(right.math) ?? 0) / (approximate(left.math) ?? 0) - 1) < LARGEST_SLIP;
}
