import { isJsonObject, tryParseJson } from "../core/json.ts";
import type { Posed, Task } from "../core/task.ts";

/** The task's grader, and the settings that say which fields of a structured answer count. */
export interface Grader {
  task: Pick<Task, "grade">;
  posed: Pick<Posed, "settings">;
}

/** Whether two answers are the same, where neither is the expected one. */
export function sameAnswer({ task, posed }: Grader, a: string, b: string): boolean {
  if (a === b) return true;
  // A grader reads its two sides differently. Of JSON it compares only the fields that the expected side has.
  const matches = (answer: string, expected: string): boolean =>
    task.grade(answer, expected, posed.settings).verdict === "valid";
  const areObjects = [a, b].every((answer) => isJsonObject(tryParseJson(answer)));
  return areObjects ? matches(a, b) && matches(b, a) : matches(a, b) || matches(b, a);
}
