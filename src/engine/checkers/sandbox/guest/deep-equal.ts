/** Defines `deep(a, b, strict)`, after Node 24. Contents are read through built-ins, never an object's own methods. */
export const DEEP_EQUAL = `
const { getPrototypeOf, getOwnPropertySymbols, hasOwn, is, keys } = Object;
const tagOf = (value) => Object.prototype.toString.call(value);
const isObject = (value) => typeof value === "object" && value !== null;
const isEnumerable = (object, key) => Object.prototype.propertyIsEnumerable.call(object, key);
const loosely = (a, b) => a == b || is(a, b);
const bytesOf = (...place) => new Uint8Array(...place).join();
// What an object holds apart from its enumerable properties.
const CONTENTS = [
  [Map, (map) => [...Map.prototype.entries.call(map)], "unordered"],
  [Set, (set) => [...Set.prototype.values.call(set)], "unordered"],
  ...[ArrayBuffer, SharedArrayBuffer].map((type) => [type, (buffer) => [bytesOf(buffer)]]),
  [DataView, (view) => [bytesOf(view.buffer, view.byteOffset, view.byteLength)]],
  [RegExp, (pattern) => [pattern.source, pattern.flags, pattern.lastIndex]],
  [Error, (error) => [error.name, error.message, hasOwn(error, "cause"), error.cause, error.errors]],
  ...[Date, Number, String, Boolean, BigInt, Symbol].map((type) => [type, (boxed) => [type.prototype.valueOf.call(boxed)]]),
];
const OPAQUE = [WeakMap, WeakSet, Promise];
function typeOf(object) {
  return object.constructor === undefined || hasOwn(object, "constructor") ? getPrototypeOf(object) : object.constructor;
}
function keysOf(object, strict) {
  return strict ? [...keys(object), ...getOwnPropertySymbols(object).filter((key) => isEnumerable(object, key))] : keys(object);
}
function sameUnordered(left, right, same, strict) {
  const take = (item) => {
    const exact = right.findIndex((other) => is(item, other));
    const index = exact >= 0 ? exact : right.findIndex((other) => same(item, other));
    return index >= 0 && right.splice(index, 1);
  };
  const all = [...right];
  if (left.length !== right.length) return false;
  if (left.every(take)) return true;
  // Loose equality is not transitive, so another pairing may have worked.
  if (!strict && left.every((a) => all.some((b) => same(a, b))) && all.every((b) => left.some((a) => same(a, b))))
    giveUp("tell how Node would pair the items of these collections");
  return false;
}
function deep(a, b, strict, parents = []) {
  if (!isObject(a) || !isObject(b)) return strict ? is(a, b) : !isObject(a) && !isObject(b) && loosely(a, b);
  if (a === b || parents.some(([x, y]) => x === a && y === b)) return true;
  if (tagOf(a) !== tagOf(b) || Array.isArray(a) !== Array.isArray(b)) return false;
  if ((strict && typeOf(a) !== typeOf(b)) || (Array.isArray(a) && a.length !== b.length)) return false;
  if (OPAQUE.some((type) => a instanceof type)) return false;
  const path = [...parents, [a, b]];
  const same = (x, y) => deep(x, y, strict, path);
  for (const [type, read, unordered] of CONTENTS) {
    if (a instanceof type !== b instanceof type) return false;
    if (!(a instanceof type)) continue;
    const [left, right] = [read(a), read(b)];
    if (!(unordered ? sameUnordered(left, right, same, strict) : deep(left, right, strict || typeof left[0] === "number", path))) return false;
  }
  const [mine, theirs] = [keysOf(a, strict), keysOf(b, strict)];
  if (!strict && ArrayBuffer.isView(a) && mine.some((key) => is(a[key], NaN))) return false;
  if (mine.length !== theirs.length || !theirs.every((key) => isEnumerable(a, key) && same(a[key], b[key]))) return false;
  // Node's verdict on these depends on how deep they lie.
  if (parents.some(([x, y]) => x === a || y === b)) giveUp("compare cycles of different lengths as Node does");
  return true;
}`;
