import type { Context, Strategy } from "../core/context.ts";
import type { Outcome } from "../core/outcome.ts";
import type { Role } from "../core/role.ts";
import { cot as cotRole, direct as directRole, type Solution } from "../roles/solvers.ts";
import { settle } from "./settle.ts";

export const cot: Strategy = (context) => solveInOneCall(context.scope("cot"), cotRole);
export const direct: Strategy = (context) => solveInOneCall(context.scope("direct"), directRole);

async function solveInOneCall(context: Context, role: Role<{ problem: string }, Solution>): Promise<Outcome> {
  const reading = await context.ask("solve", role, { fields: { problem: context.task.show(context.posed) } });
  if ("fault" in reading) throw reading.fault;
  return settle(context, reading.said.answer, { explanation: reading.said.reasoning });
}
