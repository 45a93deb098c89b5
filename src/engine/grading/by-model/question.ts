import { z } from "zod";
import { withPassages } from "../../documents/select.ts";
import type { RoleInput } from "../../domain/role.ts";
import type { Instance, Task } from "../../domain/task.ts";
import { type GraderInput, graderRole } from "./role.ts";

const fieldSettings = z.object({ graded_fields: z.array(z.string()).nullish() });

/** What the grader is shown. Nothing in it tells which version or strategy gave the answer. */
export function questionOf(task: Task, instance: Instance, given: Omit<GraderInput, "problem">): RoleInput {
  const { graded_fields } = fieldSettings.parse(instance.settings);
  const scope = given.expected && graded_fields && `Compare only these fields: ${graded_fields.join(", ")}.`;
  const rubric = [given.rubric, scope].filter(Boolean).join("\n");
  const input = { fields: { problem: task.show(instance), ...given, rubric } };
  // An expected answer is all that the grader needs, while a rubric may speak of the documents.
  return given.rubric ? withPassages(input, graderRole, task.documentSet?.(instance)) : input;
}
