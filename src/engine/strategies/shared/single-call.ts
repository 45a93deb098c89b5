import type { Outcome } from "../../domain/outcome.ts";
import type { Role, RoleInput } from "../../domain/role.ts";
import { outlineOf } from "../../prompting/reply-schema.ts";
import type { Context, Strategy } from "../context.ts";
import {
  cot as cotRole,
  direct as directRole,
  type SolverInput,
  type SolverReply,
  solutionSchema,
} from "../cot/role.ts";
import { recallEarlier } from "../cr/earlier.ts";
import { finishWithChain, retryOnSchemaError } from "./finish.ts";

export const cot: Strategy = (context) => solveInOneCall(context.scope("cot"), cotRole);
export const direct: Strategy = (context) => solveInOneCall(context.scope("direct"), directRole);

/** What a solver is asked. `gaps` say why earlier answers failed. */
export function solverInput(context: Context, role: Role, gaps: string[] = []): RoleInput<SolverInput> {
  const { task, instance } = context;
  const outline = outlineOf(task.answerSchema?.(instance));
  return {
    fields: { problem: task.show(instance), earlier_steps: recallEarlier(context), gaps },
    replySchema: outline ? solutionSchema(role, outline) : undefined,
  };
}

/**
 * Where all of a strategy's answers broke their schema, as a vote's samples can, one chain of thought tries to mend the
 * last. A strategy that ends with a `schemaError` has already sent its answer back.
 */
export async function repairSchemaError(context: Context, ended: Outcome): Promise<Outcome> {
  if (ended.schemaError !== null) return ended;
  return retryOnSchemaError(context.scope("mend"), async (scope, gaps) =>
    gaps.length === 0 ? ended : solve(scope, cotRole, gaps),
  );
}

function solveInOneCall(context: Context, role: Role<SolverInput, SolverReply>): Promise<Outcome> {
  return retryOnSchemaError(context, (scope, gaps) => solve(scope, role, gaps));
}

async function solve(context: Context, role: Role<SolverInput, SolverReply>, gaps: string[]): Promise<Outcome> {
  const reading = await context.ask("solve", role, solverInput(context, role, gaps));
  if ("fault" in reading) throw reading.fault;
  return finishWithChain(context, reading.said);
}
