import { canonicalJson } from "../../lib/json.ts";
import { clip } from "../../lib/text.ts";
import { falseArithmeticIn } from "../checkers/equations/check-step.ts";
import { wholeProblem } from "../domain/caller-context.ts";
import { RunError } from "../domain/errors.ts";
import type { Step } from "../domain/graph.ts";
import type { WrittenSolution } from "../domain/solution.ts";
import type { Question } from "../domain/task.ts";
import { isConfirmed } from "../strategies/cr/solutions/agreement.ts";
import { type Failure, type Screened, screen } from "../strategies/cr/solutions/screen.ts";

export interface Rescreened {
  solutions: Screened[];
  faults: { at: string; reason: string }[];
}

/** Screens a receipt's solutions as the run did: each program runs again, and each translation is decided again. */
export function rescreen(question: Question, written: readonly WrittenSolution[]): Rescreened {
  const found: Rescreened = { solutions: [], faults: [] };
  for (const [index, solution] of written.entries()) {
    const fail = (reason: string): number => found.faults.push({ at: `solution ${index + 1}`, reason });
    const screened = screenOrFail(question, solution);
    if ("failure" in screened) fail(screened.failure);
    else if (screened.answer !== solution.answer)
      fail(`It gives ${clip(screened.answer, 100)}, not the answer beside it.`);
    else found.solutions.push({ ...screened, ...(solution.saw_answer && { saw_answer: true }) });
  }
  return found;
}

function screenOrFail(question: Question, solution: WrittenSolution): Screened | Failure {
  try {
    return screen(question, solution);
  } catch (error) {
    if (error instanceof RunError) return { failure: error.message };
    throw error;
  }
}

/** For a step that was cut from one of the receipt's solutions, and accepted by agreement or by the Verifier. */
export function faultInCutStep(question: Question, step: Step, solutions: readonly Screened[]): string | null {
  if (step.verified_by === "model") return falseArithmeticIn(wholeProblem(question), step.claim);
  const content = ({ claim, formal, citations }: Pick<Step, "claim" | "formal" | "citations">): string =>
    canonicalJson([claim, formal, citations]);
  const isReached = solutions.some((own) =>
    own.steps.some((cut) => content(cut) === content(step) && isConfirmed(question, cut, own, solutions)),
  );
  return isReached ? null : "It names an agreement, but it is no step of one solution that another kind also reaches.";
}
