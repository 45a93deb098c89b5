import { checkQuotations } from "../../documents/check-quotations.ts";
import { invalid, valid } from "../../domain/checker.ts";
import type { Candidate, Step } from "../../domain/graph.ts";
import type { StepCheck } from "../../domain/task.ts";
import { checkStep as checkEquations, equationsOf } from "../equations/check-step.ts";
import { checkProgram, type Materials } from "./check-program.ts";

const QUESTION = "The quotations are in the documents. Judge whether, read in their place, they support the step.";
/** True arithmetic is not yet a right reading: `2 + 2 = 4` says nothing of the capital of France. */
const FITS_PROBLEM =
  "The equation holds. Judge whether the problem calls for this calculation, with these numbers and this operation.";

/** Checks a step written in words: its quotations, and then its program if it has one, or else its equations. */
export function checkProseStep(materials: Materials, candidate: Candidate, dependencies: readonly Step[]): StepCheck {
  const { problem, documents } = materials;
  const citations = checkQuotations(documents, candidate.citations);
  if (typeof citations === "string") return { ...invalid(citations), whole: false };
  const check =
    candidate.formal?.kind === "program"
      ? checkProgram(materials, candidate, dependencies)
      : checkEquations(problem, candidate, dependencies);
  if (check.verdict === "invalid") return check;
  if (citations.length === 0) return check.whole ? { ...check, question: FITS_PROBLEM } : check;

  // A true quotation does not vouch for an equation that the checker left open.
  const isOnlyQuoted = check.verdict === "unknown" && equationsOf(candidate).length === 0;
  return {
    ...(isOnlyQuoted ? valid("Each quotation is in its document.") : check),
    whole: false,
    standard: { claim: candidate.claim, formal: candidate.formal, ...check.standard, citations },
    question: check.question ? `${check.question} Its quotations must support those words.` : QUESTION,
  };
}
