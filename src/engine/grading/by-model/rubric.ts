const PREFIX = "llm-rubric:";

/** The rubric of an expected answer that is written as in promptfoo: `llm-rubric: Apologizes`. Else null. */
export function rubricIn(expected: unknown): string | null {
  return typeof expected === "string" && expected.startsWith(PREFIX) ? expected.slice(PREFIX.length).trim() : null;
}
