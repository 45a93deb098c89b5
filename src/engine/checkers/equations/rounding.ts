import { approximate } from "../math/index.ts";
import type { Rounding } from "../notation/rounding.ts";

/** How far a decimal is from the value of an expression, in units of its last place. Null where either is no number. */
function placesOff(expression: string, decimal: string): number | null {
  const [matched, places = "", percent] = /^-?[\d,]+(?:\.(\d+))?( ?%)?$/.exec(decimal) ?? [];
  const value = matched ? approximate(expression) : null;
  if (value === null) return null;
  const written = Number.parseFloat(decimal.replaceAll(",", ""));
  return Math.abs(value * (percent ? 100 : 1) - written) * 10 ** places.length;
}

/** Whether a decimal is the value rounded up or down. One that floating point cannot tell from it is not. */
export function isRounded(expression: string, decimal: string): boolean {
  const off = placesOff(expression, decimal);
  const isLongInteger = /^-?[\d,]{16,}$/.test(decimal);
  return off !== null && off < 1 - 1e-6 && !isLongInteger;
}

export const roundedTo = (expression: string, places: number): string => `round(${expression}, ${places})`;

/** A whole number is not held to it, since "the nearest whole bus" is often the next one up. */
export function isHeldToNearest(result: string, { isToNearest, places }: Rounding): boolean {
  return isToNearest && /^-?[\d,]+\.(\d+)$/.exec(result)?.[1]?.length === places;
}

/** Whether rounding takes an expression to a result. The result or the operands may be rounded. */
export function mayBeRounding(expression: string, result: string, rounding: Rounding): boolean {
  const [value, written] = [approximate(expression), approximate(result)];
  const places = rounding.places ?? lastPlaceOf(result);
  if (value === null || written === null || places === null) return true;
  const unit = 10 ** -places;
  const operandsRounded = expression.replace(/\d[\d,]*(?:\.\d+)?/g, (digits) => {
    const number = Number(digits.replaceAll(",", ""));
    return number < unit ? digits : String(Math.round(number / unit) * unit);
  });
  const reach = unit * (isHeldToNearest(result, rounding) ? 0.5 + 1e-6 : 1 - 1e-6);
  const isNear = (number: number | null): boolean => number !== null && Math.abs(number - written) < reach;
  return isNear(value) || isNear(approximate(operandsRounded));
}

/** The place of a plain number's last digit that is not 0: 2 for `69.97`, and -2 for `600`. */
function lastPlaceOf(number: string): number | null {
  const [, whole, decimals] = /^-?(\d+)(?:\.(\d*[1-9])?0*)?$/.exec(number.replaceAll(",", "")) ?? [];
  if (whole === undefined) return null;
  return decimals ? decimals.length : -(/0*$/.exec(whole)?.[0].length ?? 0);
}
