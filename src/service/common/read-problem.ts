import type { Task } from "../../engine/domain/task.ts";
import { isJsonObject, type JsonObject } from "../../lib/json.ts";
import { parseInput } from "./errors.ts";
import { withoutUnsetFields } from "./null-fields.ts";

/**
 * The one way to read a caller's problem, so that a run, an item and a Verifier's case accept the same ones. `stored` is
 * the form to store, and `problem` the task's reading of it.
 */
export function readProblem(
  task: Task,
  given: string | JsonObject,
  under: string[] = ["problem"],
): { stored: string | JsonObject; problem: unknown } {
  const stored = isJsonObject(given) ? withoutUnsetFields(task.problem, given) : given;
  return { stored, problem: parseInput(task.problem, stored, under) };
}
