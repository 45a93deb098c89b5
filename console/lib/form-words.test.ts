import { expect, test } from "vitest";
import { z } from "zod";
import { parseInput, type ServiceError } from "../../src/service/common/errors.ts";
import { type FormField, inFormWords, withLabels } from "./form-words.ts";

const FIELDS: FormField[] = [
  { param: "window_seconds", label: "Window", scale: 60 },
  { param: "max_calls", label: "Most calls" },
  { param: "config", label: "Configuration" },
  { param: "config.demos", label: "Demos" },
  { param: "note", label: "Note" },
];

const REQUEST = z
  .object({
    window_seconds: z.int().max(600),
    budget: z.object({ max_calls: z.int().positive() }),
    config: z.object({ mode: z.enum(["a", "b"]), demos: z.array(z.object({ input: z.string() })).max(2) }).partial(),
    note: z.string().min(1).max(2_000),
    max_items: z.int().min(1),
  })
  .partial();

function worded(request: object): [string | undefined, string] {
  try {
    parseInput(REQUEST, request);
  } catch (error) {
    const { message, details } = error as ServiceError;
    const result = inFormWords(message, details.param ?? null, FIELDS);
    return [result.field?.label, result.message];
  }
  throw new Error("The request was accepted.");
}

test.each<[object, string | undefined, string]>([
  [{ window_seconds: 660 }, "Window", "Give at most 10."],
  [{ budget: { max_calls: 0 } }, "Most calls", "Give more than 0."],
  [{ budget: { max_calls: 1.5 } }, "Most calls", "Give a whole number."],
  [{ note: "" }, "Note", "It is empty."],
  [{ note: "x".repeat(2_001) }, "Note", "Give at most 2,000 characters."],
  [{ config: { mode: "c" } }, "Configuration", 'mode: Choose one of "a", "b".'],
  [{ config: { demos: [{ input: "" }, { input: 1 }] } }, "Demos", "Entry 2 › input: Give text."],
  [{ config: { demos: Array(3).fill({ input: "" }) } }, "Demos", "Give at most 2 items."],
  [{ max_items: 0 }, undefined, "Max items: Give at least 1."],
])("a refusal is put in the form's words (%#)", (request, label, message) => {
  expect(worded(request)).toEqual([label, message]);
});

test("a name in a sentence becomes its label, and the user's own text stays", () => {
  expect(withLabels('The column "max_calls" needs max_calls, not my_max_calls.', FIELDS)).toBe(
    'The column "max_calls" needs “Most calls”, not my_max_calls.',
  );
});
