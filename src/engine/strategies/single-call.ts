import type { Context, Strategy } from "../core/context.ts";
import type { Outcome } from "../core/outcome.ts";
import type { Role, RoleInput } from "../core/role.ts";
import { outlineOf } from "../roles/reply-schema.ts";
import {
  cot as cotRole,
  direct as directRole,
  type Solution,
  type SolverInput,
  solutionSchema,
} from "../roles/solvers.ts";
import { settle, untilItFits } from "./settle.ts";

export const cot: Strategy = (context) => solveInOneCall(context.scope("cot"), cotRole);
export const direct: Strategy = (context) => solveInOneCall(context.scope("direct"), directRole);

/** What a solver is asked. `gaps` say why earlier answers failed. */
export function solverInput({ task, posed }: Context, role: Role, gaps: string[] = []): RoleInput<SolverInput> {
  const outline = outlineOf(task.answerSchema?.(posed));
  return {
    fields: { problem: task.show(posed), gaps },
    replySchema: outline ? solutionSchema(role, outline) : undefined,
  };
}

function solveInOneCall(context: Context, role: Role<SolverInput, Solution>): Promise<Outcome> {
  return untilItFits(context, async (scope, gaps) => {
    const reading = await scope.ask("solve", role, solverInput(scope, role, gaps));
    if ("fault" in reading) throw reading.fault;
    return settle(scope, reading.said.answer, { explanation: reading.said.reasoning });
  });
}
