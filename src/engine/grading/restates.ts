import { isJsonObject } from "../../lib/json.ts";
import { oneLine, trimAny } from "../../lib/text.ts";

/** Whether an answer is only the problem again, or the question that ends it. */
export function restates(answer: string, problem: unknown): boolean {
  const text = isJsonObject(problem) ? problem.text : problem;
  if (typeof text !== "string") return false;
  const last =
    text
      .trim()
      .split(/(?<=[.!?]) |\n/)
      .at(-1) ?? "";
  return [text, ...(last.endsWith("?") ? [last] : [])].map(plain).includes(plain(answer));
}

function plain(text: string): string {
  return trimAny(oneLine(text.toLowerCase()), ' .*"“”');
}
