import { Validator } from "@cfworker/json-schema";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { sandbox } from "../../../../cli/sandbox.ts";
import type { JsonObject } from "../../../lib/json.ts";
import { answerSchemaField } from "./definition.ts";
import { schemaErrorOf } from "./validate.ts";

const TREE: JsonObject = {
  type: "object",
  properties: { id: { $ref: "#/$defs/a~1b%20c" }, children: { type: "array", items: { $ref: "#" } } },
  additionalProperties: false,
  $defs: { "a/b c": { type: "string", pattern: "^[a-z]+$" } },
};

test.each([
  [[], "as an object"],
  [{ type: "text" }, "Use one or more of"],
  [{ required: "a" }, "expected array"],
  [{ properties: { a: "string" } }, "A schema is an object"],
  [{ enum: [] }, "Too small"],
  [{ items: { minimum: "3" } }, "expected number"],
  [{ pattern: "(" }, "regular expression"],
  [{ patternProperties: { "(": true } }, "key"],
  [{ $ref: "other.json#/$defs/a" }, "no part of this schema"],
  [{ $ref: "#/$defs/absent" }, "no part of this schema"],
  [{ $ref: "#/%" }, "no part of this schema"],
  [{ $ref: "#/const", const: { $ref: "#/const" } }, "no part of this schema"],
  [{ $ref: "#" }, "without end"],
  [{ $defs: { a: { anyOf: [{ $ref: "#/$defs/b" }] }, b: { not: { $ref: "#/$defs/a" } } } }, "without end"],
  [{ $dynamicRef: "#meta" }, "not supported"],
  [{ description: "x".repeat(20_000) }, "20000 characters"],
])("refuses schema %#: %j", (schema, message) => {
  expect(answerSchemaField.safeParse(schema).error?.issues[0]?.message).toContain(message);
});

test("takes a recursive schema, and names each place that breaks it", () => {
  expect(answerSchemaField.parse(TREE)).toEqual(TREE);
  expect(schemaErrorOf(sandbox, TREE, { id: "a", children: [{ id: "b" }] })).toBeNull();
  expect(schemaErrorOf(sandbox, TREE, { children: [{ id: "B" }], größe: 1 })).toBe(
    "At /children/0/id: String does not match pattern. At /größe: Nothing is allowed here.",
  );
});

test("checks formats", () => {
  expect(schemaErrorOf(sandbox, { format: "date" }, "2024-02-29")).toBeNull();
  expect(schemaErrorOf(sandbox, { format: "date" }, "2023-02-29")).toContain("date");
});

test("has room for a large answer", () => {
  const children = Array.from({ length: 3_000 }, () => ({ id: "leaf" }));
  expect(schemaErrorOf(sandbox, TREE, { children })).toBeNull();
});

const doubling = Array.from({ length: 40 }, (_, level) => {
  const next = level < 39 ? { $ref: `#/$defs/${level + 1}` } : {};
  return [level, { allOf: [next, next] }];
});

test.each([
  ["a pattern", { pattern: "^(a+)+$" }],
  ["a fan of references", { $ref: "#/$defs/0", $defs: Object.fromEntries(doubling) }],
])("stops %s that would take for ever", (_name, schema) => {
  expect(() => schemaErrorOf(sandbox, answerSchemaField.parse(schema), `${"a".repeat(60)}!`)).toThrow(
    expect.objectContaining({ code: "answer_schema_error" }),
  );
});

test("agrees with the library run on the host", async () => {
  const tree = fc.letrec((tie) => ({
    node: fc.record(
      {
        id: fc.oneof(fc.stringMatching(/^[a-z]{1,3}$/), fc.jsonValue({ maxDepth: 1 })),
        children: fc.oneof({ maxDepth: 2 }, fc.constant([]), fc.array(tie("node"), { maxLength: 2 })),
      },
      { requiredKeys: [] },
    ),
  })).node;
  const validator = new Validator(structuredClone(TREE), "2020-12");
  await fc.assert(
    fc.property(tree, (value) => {
      expect(schemaErrorOf(sandbox, TREE, value) === null).toBe(validator.validate(value).valid);
    }),
    { seed: 1, numRuns: 30 },
  );
});
