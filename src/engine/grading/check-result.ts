import { equationsOf } from "../checkers/equations/check-step.ts";
import { outputOf } from "../checkers/prose-step/check-program.ts";
import { unknown, valid } from "../domain/checker.ts";
import type { Step } from "../domain/graph.ts";
import type { AnswerCheck } from "../domain/task.ts";
import { gradeGeneral, gradeMath } from "./answer/index.ts";

/** Passes an answer that is the result of the cited steps, where a checker and the Verifier passed them all. */
export function checkResult(answer: string, steps: readonly Step[]): AnswerCheck {
  const unchecked = steps.find(({ verified_by }) => verified_by === "model");
  if (unchecked) return { ...unknown(`No checker passed ${unchecked.id}.`), conclusive: false };
  const unread = steps.find(({ verified_by }) => verified_by !== "checker+model");
  if (unread) return { ...unknown(`No Verifier confirmed that ${unread.id} fits the problem.`), conclusive: false };
  const used = new Set(steps.flatMap(({ depends_on }) => depends_on));
  const last = steps.findLast((step) => !used.has(step.id) && endsIn(step, answer));
  const result = last ? valid(`It is the result of ${last.id}.`) : unknown("It is the result of no cited step.");
  return { ...result, conclusive: false };
}

function endsIn(step: Step, answer: string): boolean {
  const output = outputOf(step);
  if (output !== null) {
    // What a program prints last may have a label: `total: 57`.
    const labelled = /(?:^|; )\p{L}[^;:=]*[:=] ?([^;]+)$/u.exec(output)?.[1];
    const equals = (result: string): boolean =>
      [gradeMath, gradeGeneral].some((grade) => grade(answer, result).verdict === "valid");
    return equals(output) || (labelled !== undefined && equals(labelled));
  }
  const last = equationsOf(step).at(-1);
  return last?.relation === "=" && gradeMath(answer, `${last.right} ${last.measure}`).verdict === "valid";
}
