/**
 * Defines `ordering`, over `solutions`. Its facts count from a named end, as the problem's words do, since a small model
 * that numbers the places itself often has "older" or "third-newest" the wrong way round.
 */
export const ORDERING = `(() => {
"use strict";
const { solutions, choiceThatHolds, Object, Array } = globalThis;
const plain = (name) => String(name).toLowerCase().replace(/^the /, "").replace(/[\\s_-]/g, "");
function indexIn(list, name, what) {
  const at = list.map(plain).indexOf(plain(name));
  if (at < 0) throw new RangeError(JSON.stringify(name) + " is not one of the " + what + ": " + list.join(", "));
  return at;
}
globalThis.ordering = (things, ends) => {
  if (!Array.isArray(things) || !Array.isArray(ends) || ends.length !== 2 || plain(ends[0]) === plain(ends[1])) {
    throw new TypeError('ordering needs the things and the names of its two ends, as in ordering(["Ann", "Bo"], ["first", "last"])');
  }
  const thing = (name) => things[indexIn(things, name, "things")];
  function isAt(name, count, end) {
    if (!things.map((_, at) => at + 1).includes(count)) throw new RangeError("Count from 1 to " + things.length + ", not " + count);
    const [key, place] = [thing(name), indexIn(ends, end, "ends") === 0 ? count - 1 : things.length - count];
    return (s) => s[key] === place;
  }
  const rules = [];
  const found = () => solutions(Object.fromEntries(things.map((name) => [name, [...things.keys()]])), rules, { distinct: true });
  return {
    nth: (...fact) => void rules.push(isAt(...fact)),
    nearer(name, end, other) {
      const [a, b] = indexIn(ends, end, "ends") === 0 ? [thing(name), thing(other)] : [thing(other), thing(name)];
      rules.push((s) => s[a] < s[b]);
    },
    rule: (holds) => void rules.push(holds),
    orders: () => found().map((s) => things.toSorted((a, b) => s[a] - s[b])),
    which(choices) {
      const asRules = Object.entries(choices).map(([letter, fact]) => [letter, Array.isArray(fact) ? isAt(...fact) : fact]);
      return choiceThatHolds(found(), Object.fromEntries(asRules));
    },
  };
};
})()`;
