/**
 * Defines `solutions` and `choiceThatHolds`. The search is backtracking with forward checking. A rule is opaque code, so
 * the names that it reads are found by running it: reading one that has no value yet stops it.
 */
export const SEARCH = `(() => {
"use strict";
const { Object, Array, Set } = globalThis;
const UNSET = Symbol("A name that the rule reads has no value yet");

globalThis.solutions = (variables, given = [], { distinct = false, limit = Infinity } = {}) => {
  const rules = [given].flat();
  const names = Object.keys(variables ?? {});
  const lists = names.map((name) => variables[name]);
  if (Array.isArray(variables) || names.length === 0 || !lists.every(Array.isArray)) {
    throw new TypeError("solutions needs an object that maps each name to a list of values, such as {ann: [1, 2], bo: [1, 2]}");
  }
  if (!rules.every((rule) => typeof rule === "function")) throw new TypeError("Each rule must be a function, such as s => s.ann < s.bo");
  if (!(limit >= 0)) throw new RangeError("limit must be 0 or more");

  const values = names.map(() => UNSET);
  let missing;
  // A misspelt name would be undefined, and make its rule false with no sign of why.
  const strays = new Proxy({}, {
    get(plain, name) {
      if (typeof name === "symbol" || name === "toJSON" || name in plain) return plain[name];
      throw new ReferenceError("A rule reads " + name + ", but the names are " + names.join(", "));
    },
  });
  const assignment = Object.create(strays);
  names.forEach((name, at) => {
    const get = () => {
      if (values[at] !== UNSET) return values[at];
      missing ??= at;
      throw UNSET;
    };
    Object.defineProperty(assignment, name, { get, enumerable: true });
  });

  /** True, false, or the number of the variable that the rule needs next. */
  function attempt(rule) {
    missing = undefined;
    let holds;
    try { holds = rule(assignment); } catch (error) { if (missing === undefined) throw error; }
    if (missing !== undefined) return missing;
    if (holds === undefined || holds instanceof Promise) throw new TypeError("A rule must return true or false: " + rule);
    return Boolean(holds);
  }

  /** Drops from the domains the values that a rule refuses, and gives the rules that are still open. Null at a dead end. */
  function prune(open, domains, changed) {
    const left = [];
    for (const watched of open) {
      if (watched.waitsFor && !watched.waitsFor.includes(changed)) { left.push(watched); continue; }
      const { rule } = watched;
      const next = attempt(rule);
      if (next === false) return null;
      if (next === true) continue;
      const waitsFor = [next];
      domains[next] = domains[next].filter((index) => {
        values[next] = lists[next][index];
        const result = attempt(rule);
        if (typeof result === "number" && !waitsFor.includes(result)) waitsFor.push(result);
        return result !== false;
      });
      values[next] = UNSET;
      if (domains[next].length === 0) return null;
      if (waitsFor.length > 1) left.push({ rule, waitsFor });
    }
    return left;
  }

  const found = [];
  const chosen = [];
  function search(rulesLeft, domains, changed) {
    const open = prune(rulesLeft, domains, changed);
    if (!open) return;
    // The variable with the fewest values left fails soonest. Among equals, one that a rule waits for prunes most.
    let at = -1, least = Infinity;
    const free = new Set();
    let unset = 0;
    for (let each = 0; each < names.length; each++) {
      if (values[each] !== UNSET) continue;
      unset++;
      if (distinct) for (const index of domains[each]) free.add(lists[each][index]);
      const size = domains[each].length - (open.some(({ waitsFor }) => waitsFor.includes(each)) ? 0.5 : 0);
      if (size < least) [at, least] = [each, size];
    }
    if (at < 0) return void found.push([...chosen]);
    if (distinct && free.size < unset) return;
    // A rule on everyone's load is decided only at the end, and the least used value first tends to meet it.
    const uses = (index) => values.reduce((count, value) => count + (value === lists[at][index]), 0);
    const order = distinct || limit === Infinity ? domains[at] : domains[at].toSorted((a, b) => uses(a) - uses(b));
    for (const index of order) {
      if (found.length >= limit) break;
      const value = (values[at] = lists[at][(chosen[at] = index)]);
      const without = (domain, other) => (values[other] === UNSET ? domain.filter((each) => lists[other][each] !== value) : domain);
      search(open, distinct ? domains.map(without) : [...domains], at);
    }
    values[at] = UNSET;
  }
  search(rules.map((rule) => ({ rule })), lists.map((list) => [...list.keys()]));

  // The order is that of the lists, whatever order the search took.
  found.sort((a, b) => { for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return a[at] - b[at]; return 0; });
  return found.map((indexes) => Object.fromEntries(names.map((name, at) => [name, lists[at][indexes[at]]])));
};

globalThis.choiceThatHolds = (assignments, choices) => {
  if (assignments.length === 0) throw new RangeError("No assignment meets every rule, so a rule is wrong");
  const holding = Object.keys(choices).filter((letter) => assignments.every((each) => choices[letter](each)));
  if (holding.length === 1) return holding[0];
  throw new RangeError((holding.length ? "The choices " + holding.join(" and ") + " all hold" : "No choice holds") + " in the " + assignments.length + " assignments that meet the rules");
};
})()`;
