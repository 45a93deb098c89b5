import { expect, test } from "vitest";
import { mergePatch } from "./merge-patch.ts";

// RFC 7396, appendix A.
test.each([
  ['{"a":"b"}', '{"a":"c"}', '{"a":"c"}'],
  ['{"a":"b"}', '{"b":"c"}', '{"a":"b","b":"c"}'],
  ['{"a":"b"}', '{"a":null}', "{}"],
  ['{"a":"b","b":"c"}', '{"a":null}', '{"b":"c"}'],
  ['{"a":["b"]}', '{"a":"c"}', '{"a":"c"}'],
  ['{"a":"c"}', '{"a":["b"]}', '{"a":["b"]}'],
  ['{"a":{"b":"c"}}', '{"a":{"b":"d","c":null}}', '{"a":{"b":"d"}}'],
  ['{"a":[{"b":"c"}]}', '{"a":[1]}', '{"a":[1]}'],
  ['["a","b"]', '["c","d"]', '["c","d"]'],
  ['{"a":"b"}', '["c"]', '["c"]'],
  ['{"a":"foo"}', "null", "null"],
  ['{"a":"foo"}', '"bar"', '"bar"'],
  ['{"e":null}', '{"a":1}', '{"e":null,"a":1}'],
  ["[1,2]", '{"a":"b","c":null}', '{"a":"b"}'],
  ["{}", '{"a":{"bb":{"ccc":null}}}', '{"a":{"bb":{}}}'],
])("%s patched with %s is %s, and is itself left alone", (original, patch, result) => {
  const target = JSON.parse(original);
  expect(JSON.stringify(mergePatch(target, JSON.parse(patch)))).toBe(result);
  expect(JSON.stringify(target)).toBe(original);
});

test("__proto__ is a key like any other", () => {
  const merged = mergePatch({}, JSON.parse('{"__proto__":{"changed":true}}'));
  expect(JSON.stringify(merged)).toBe('{"__proto__":{"changed":true}}');
  expect(["changed" in Object(merged), "changed" in {}]).toEqual([false, false]);
});
