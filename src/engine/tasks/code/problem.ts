import { z } from "zod";
import { tryParseJson } from "../../../lib/json.ts";
import type { Rows } from "../../domain/task.ts";
import { textOrObject } from "../../domain/text-or-object.ts";
import { readSuite, type Suite } from "./tests.ts";

export interface CodeProblem extends Suite {
  text: string;
  /** As the caller gave them. */
  tests: string | string[];
}

const MAX_TESTS = 500;
const NEEDS_TESTS =
  'A code problem needs tests, as text or a list of texts: {"text": "Write add(a, b).", "tests": "assert.equal(add(1, 2), 3)"}.';

export const codeProblem: z.ZodType<CodeProblem> = textOrObject(
  (_text, refuse) => refuse(NEEDS_TESTS),
  z
    .strictObject({
      text: z.string().regex(/\S/, "The problem is empty."),
      tests: z.union([z.string(), z.array(z.string()).max(MAX_TESTS)], { error: NEEDS_TESTS }),
    })
    .transform((given, context) => {
      const suite = readSuite(given.tests);
      if (typeof suite !== "string") return { ...given, ...suite };
      context.addIssue({ code: "custom", path: ["tests"], message: suite });
      return z.NEVER;
    }),
);

export function showProblem({ text, script }: Pick<CodeProblem, "text" | "script">): string {
  return `${text}\nTests:\n${script}`;
}

export const rows: Rows<CodeProblem> = {
  fields: ["text", "tests"],
  // A cell may hold the list as JSON.
  problemOf: (fields) => {
    const list = typeof fields.tests === "string" ? tryParseJson(fields.tests) : undefined;
    return Array.isArray(list) ? { ...fields, tests: list } : fields;
  },
  family: ({ text }) => text,
  gradedByCheck: true,
};
