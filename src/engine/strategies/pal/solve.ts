import { statesAnswer } from "../../checkers/sandbox/states-answer.ts";
import { Halt, RunError } from "../../domain/errors.ts";
import { type Outcome, outcome } from "../../domain/outcome.ts";
import { documentsOf } from "../../domain/task.ts";
import type { Context } from "../context.ts";
import { withSolution } from "../shared/evidence.ts";
import { finishWithAnswer } from "../shared/finish.ts";
import { guideFor } from "./guides.ts";
import { ANSWER_VARIABLE, type ProgrammerInput, programmer } from "./role.ts";
import { runForAnswer } from "./run-program.ts";
import { ignoresTable, tableForPrograms } from "./whole-table.ts";

/** `pal` for a caller that has other ways to go on: an unreadable reply gives no answer, and does not fail the run. */
export async function tryPal(context: Context): Promise<Outcome> {
  const ended = await solveByProgram(context.scope("pal"));
  return ended instanceof RunError ? outcome("stuck", { gaps: [ended.message] }) : ended;
}

/** A program that gives no answer, or one that breaks its schema, is sent back once. */
export async function solveByProgram(context: Context): Promise<Outcome | RunError> {
  const problem = context.task.show(context.instance);
  const first = await attempt(context.scope("program1"), { problem });
  if (first instanceof RunError || (first.stopReason !== "stuck" && first.schemaError === null)) return first;
  try {
    const fields = { problem, failed_program: [first.explanation ?? ""], failure: first.gaps.join(" ") };
    const second = await attempt(context.scope("program2"), fields);
    return second instanceof RunError ? { ...first, gaps: [...first.gaps, second.message] } : second;
  } catch (error) {
    if (!(error instanceof Halt) || error.reason === "cancelled") throw error;
    // The limit ends the run, but the caller still learns why the first program would not do.
    return first.schemaError === null ? { ...first, stopReason: error.reason } : first;
  }
}

/** Ends as `stuck` where the program gives no answer. */
async function attempt(context: Context, fields: ProgrammerInput): Promise<Outcome | RunError> {
  const reading = await context.ask("write", programmer, { fields, guide: guideFor(context) });
  if ("fault" in reading) return reading.fault;
  const source = reading.said;
  const ran = context.check("run", source, () => {
    return (
      ignoresTable(context, source, tableForPrograms(context)) ??
      runForAnswer(context.instance.sandbox, source, documentsOf(context))
    );
  });
  if ("failure" in ran) {
    return outcome("stuck", { explanation: source, gaps: [`The program gave no answer. ${ran.failure}`] });
  }
  const settled = finishWithAnswer(context, ran.answer, {});
  if (ran.warning && settled.answer !== null) context.warn(ran.warning);
  const kind = statesAnswer(source, ANSWER_VARIABLE) ? "chain" : "program";
  return withSolution({ ...settled, explanation: source }, kind, ran.answer);
}
