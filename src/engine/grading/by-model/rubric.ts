const PREFIX = /^\s*llm-rubric\s*:/i;

/** The rubric of an expected answer that is written as in promptfoo: `llm-rubric: Apologizes`. Else null. */
export function rubricIn(expected: unknown): string | null {
  return typeof expected === "string" && PREFIX.test(expected) ? expected.replace(PREFIX, "").trim() : null;
}
