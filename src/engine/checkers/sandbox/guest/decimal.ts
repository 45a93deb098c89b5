import LIBRARIES from "./libraries.json" with { type: "json" };

/** Defines `sum` and `round`, which work on the decimals that numbers are written with, by big.js. */
export const DECIMAL = `(() => {
"use strict";
${LIBRARIES.decimal.source}
const { Big } = library;
const NUMERAL = /^-?(?:\\d+\\.?\\d*|\\.\\d+)$/;
function exact(value, helper) {
  if (typeof value === "bigint" || (typeof value === "string" && NUMERAL.test(value))) return new Big(String(value));
  const number = value instanceof Fraction ? +value : value;
  if (!Number.isFinite(number)) throw new TypeError(helper + " needs numbers, and got " + (JSON.stringify(value)?.replace("null", String(value)) ?? value));
  // Digits past the fifteenth are the noise of binary arithmetic: 1.15 * 100 is 114.99999999999999.
  return new Big(Number.isInteger(number) ? number : number.toPrecision(15));
}
const { Fraction } = globalThis;
globalThis.sum = (...given) => {
  const isList = (value) => typeof value === "object" && value !== null && Symbol.iterator in value;
  // In lists.map(sum), the index and the whole list follow each list.
  const items = isList(given[0]) && (given.length === 1 || typeof given[1] === "number") ? given[0] : given;
  let whole = 0, rest = new Big(0);
  for (const item of items) {
    // An empty cell adds nothing, as in a spreadsheet.
    if (item === "" || item === null) continue;
    if (Number.isSafeInteger(item) && Number.isSafeInteger(whole + item)) whole += item;
    else rest = rest.plus(exact(item, "sum"));
  }
  return rest.plus(whole).toNumber() + 0;
};
globalThis.round = (value, places = 0, list) => {
  // In list.map(round), the second argument is an index.
  const kept = Array.isArray(list) ? 0 : places;
  if (!Number.isInteger(kept)) throw new TypeError("round needs a whole number of places, and got " + places);
  return exact(value, "round").round(kept, Big.roundHalfUp).toNumber() + 0;
};
})()`;
