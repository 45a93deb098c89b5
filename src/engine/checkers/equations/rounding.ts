import { approximate } from "../math/index.ts";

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
