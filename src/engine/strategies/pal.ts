import type { Context, Strategy } from "../core/context.ts";
import { type Outcome, outcome } from "../core/outcome.ts";
import { RunError } from "../core/stops.ts";
import { type ProgrammerInput, programmer } from "../roles/programmer.ts";
import { runForAnswer } from "./program-answer.ts";
import { settle } from "./settle.ts";

const MAX_PROGRAMS = 2;

/** The model writes a program, and its result is the answer. Running it verifies nothing. */
export const pal: Strategy = async (context) => {
  const ended = await solveByProgram(context.scope("pal"));
  if (ended instanceof RunError) throw ended;
  return ended;
};

/** `pal` for a caller that has other ways to go on: an unreadable reply gives no answer, and does not fail the run. */
export async function tryPal(context: Context): Promise<Outcome> {
  const ended = await solveByProgram(context.scope("pal"));
  return ended instanceof RunError ? outcome("stuck", { gaps: [ended.message] }) : ended;
}

async function solveByProgram(context: Context): Promise<Outcome | RunError> {
  const { task, posed } = context;
  let fields: ProgrammerInput = { problem: task.show(posed) };
  let failed: Outcome | null = null;
  for (let number = 1; ; number++) {
    const scope = context.scope(`program${number}`);
    const reading = await scope.ask("write", programmer, { fields });
    if ("fault" in reading)
      return failed ? { ...failed, gaps: [...failed.gaps, reading.fault.message] } : reading.fault;

    const source = reading.said;
    const ran = scope.check("run", source, () => runForAnswer(posed.sandbox, source));
    if ("answer" in ran) {
      const settled = settle(scope, ran.answer, {});
      if (ran.warning && settled.answer !== null) context.warn(ran.warning);
      return { ...settled, explanation: source };
    }
    failed = outcome("stuck", { explanation: source, gaps: [`The program gave no answer. ${ran.failure}`] });
    if (number === MAX_PROGRAMS) return failed;
    fields = { ...fields, failed_program: [source], failure: ran.failure };
  }
}
