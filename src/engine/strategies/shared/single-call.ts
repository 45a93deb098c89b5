import type { JsonObject } from "../../../lib/json.ts";
import type { Outcome } from "../../domain/outcome.ts";
import type { Role, RoleInput } from "../../domain/role.ts";
import type { SolverReply } from "../../domain/solution.ts";
import { objectOf, outlineOf, TEXT } from "../../prompting/reply-schema.ts";
import { recallEarlier } from "./earlier-steps.ts";
import { finishWithChain, retryOnSchemaError } from "./finish.ts";
import type { SolverInput } from "./solver-fields.ts";
import type { SolverContext } from "./trim-steps.ts";

type Solver = Role<SolverInput, SolverReply>;

/** Asks a role for the whole answer, and once more if that answer breaks its schema. */
export function solveInOneCall(context: SolverContext, role: Solver): Promise<Outcome> {
  return retryOnSchemaError(context, (scope, gaps) => askSolver(scope, role, gaps));
}

export async function askSolver(context: SolverContext, role: Solver, gaps: string[]): Promise<Outcome> {
  const reading = await context.ask("solve", role, solverInput(context, role, gaps));
  if ("fault" in reading) throw reading.fault;
  return finishWithChain(context, reading.said);
}

/** The input of a role that answers in one call. `gaps` say why earlier answers failed. */
export function solverInput(context: SolverContext, role: Role, gaps: string[] = []): RoleInput<SolverInput> {
  const { task, instance } = context;
  const outline = outlineOf(task.answerSchema?.(instance));
  return {
    fields: { problem: task.show(instance), earlier_steps: recallEarlier(context), gaps },
    replySchema: outline ? replySchemaOf(role, outline) : undefined,
  };
}

function replySchemaOf({ outputs }: Role, answer: JsonObject): JsonObject {
  return objectOf(Object.fromEntries(outputs.map((name) => [name, name === "answer" ? answer : TEXT])));
}
