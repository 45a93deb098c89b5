import { approximate } from "../../../checkers/math/index.ts";
import type { Step } from "../../../domain/graph.ts";
import type { Question } from "../../../domain/task.ts";
import { quantityOf } from "../../../grading/answer/index.ts";
import { givenNumbers, numbersIn, resultOf, sizeOf } from "../../shared/numbers.ts";
import type { Report } from "../roles/reporter.ts";

const GAP = "One more step, which works out what the problem asks for from the accepted steps.";

/**
 * A Reporter often does the last sum in its head, where nothing checks it. Its answer stands only if accepted steps hold
 * its numbers. Otherwise that sum is a gap, which the Proposer fills with a step like any other.
 */
export function requireLastStep(question: Question, report: Report, steps: readonly Step[]): Report {
  if (report.status !== "answered") return report;
  const quantity = quantityOf(report.answer);
  const value = quantity && approximate(quantity.math);
  // A sentence or an object may also repeat what the problem gives.
  const given = quantity ? new Set<number>() : givenNumbers(question);
  const holds = ({ claim }: Step, wanted: number): boolean =>
    numbersIn(claim).includes(wanted) || resultOf(claim, () => true) === wanted;
  const isWorkedOut =
    (value !== null && steps.some((step) => holds(step, sizeOf(value)))) ||
    numbersIn(report.answer).every((wanted) => given.has(wanted) || steps.some((step) => holds(step, wanted)));
  return isWorkedOut ? report : { status: "missing", explanation: report.explanation, gaps: [GAP] };
}
