/** Defines `freezeBuiltIns()`, after which no built-in can be changed, replaced or shadowed by a global declaration. */
export const FREEZE = `
function freezeBuiltIns() {
  // Assigning to an inherited property that is frozen fails, as in this.name = "MyError". A setter keeps it working.
  const errors = [Error, TypeError, RangeError, SyntaxError].map((type) => [type.prototype, ["name", "message", "toString", "constructor"]]);
  const overridable = [[Object.prototype, Object.getOwnPropertyNames(Object.prototype)], [Function.prototype, ["toString"]], ...errors];
  const found = [];
  for (const [prototype, names] of overridable) {
    for (const name of names) {
      const { value, writable } = Object.getOwnPropertyDescriptor(prototype, name) ?? {};
      if (!writable) continue;
      found.push(value);
      Object.defineProperty(prototype, name, {
        get: () => value,
        set(own) { Reflect.defineProperty(this, name, { value: own, writable: true, enumerable: true, configurable: true }); },
      });
    }
  }
  // Obsolete, and likely names for an answer's own functions.
  delete globalThis.escape;
  delete globalThis.unescape;
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    const { value, configurable } = Object.getOwnPropertyDescriptor(globalThis, name);
    if (name === "assert" || !configurable) continue;
    found.push(value);
    // A getter, because QuickJS lets defineProperty change a global's value even when it is read-only.
    Object.defineProperty(globalThis, name, { get: Object.freeze(() => value), configurable: false });
  }
  // Prototypes that no global leads to.
  found.push(
    function* () {}, async function () {}, async function* () {}, AssertionError,
    [].values(), ""[Symbol.iterator](), new Map().keys(), new Set().keys(), "".matchAll(/x/g),
    [].values().drop(0), Iterator.from({ next() {} }),
  );
  const seen = new Set([globalThis]);
  while (found.length) {
    const object = found.pop();
    if (Object(object) !== object || seen.has(object)) continue;
    seen.add(Object.freeze(object));
    found.push(getPrototypeOf(object));
    for (const key of Reflect.ownKeys(object)) {
      const { value, get, set } = Object.getOwnPropertyDescriptor(object, key);
      found.push(value, get, set);
    }
  }
}`;
