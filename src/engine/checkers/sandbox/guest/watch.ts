/** Defines `watch`, which the tests call once `instrument.ts` has rewritten them, and the counts that it keeps. */
export const WATCH = `
const begun = [], ended = [];
const { isArray } = Array;
const watch = {
  begin(span) { begun[span] = (begun[span] ?? 0) + 1; },
  end(span, _, value) { ended[span] = (ended[span] ?? 0) + 1; return value; },
  settled(value) {
    if (value instanceof Promise) testsAssert.fail("the test got a promise where it needs a value, and does not await it");
    return value;
  },
  // Stands in for an array whose method takes each result of a callback as true or false.
  searched(list, method) {
    if (!isArray(list)) return watch.settled(list);
    const decide = (test) => function (item, index, all) {
      return watch.settled(test === Boolean ? item : test.call(this, item, index, all));
    };
    return { [method]: (test, self) => list[method](decide(test), self) };
  },
};`;
