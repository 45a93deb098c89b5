import { clip, oneLine } from "../../../../lib/text.ts";
import { checkAnswer } from "../../../checkers/check-answer.ts";
import { falseArithmeticIn } from "../../../checkers/equations/check-step.ts";
import { statesAnswer } from "../../../checkers/sandbox/states-answer.ts";
import { traceValues } from "../../../checkers/sandbox/trace-values.ts";
import { checkQuotations } from "../../../documents/check-quotations.ts";
import { wholeProblem } from "../../../domain/caller-context.ts";
import type { Citation, Formal, Step } from "../../../domain/graph.ts";
import { type Outcome, outcome } from "../../../domain/outcome.ts";
import type { SolutionKind, WrittenSolution } from "../../../domain/solution.ts";
import { documentsOf, type Question } from "../../../domain/task.ts";
import { ANSWER_VARIABLE } from "../../pal/role.ts";
import { runForAnswer } from "../../pal/run-program.ts";
import { outcomeOfChecks } from "../../shared/finish.ts";
import { givenNumbers, numbersIn, sizeOf, textsOf } from "../../shared/numbers.ts";
import { type CutStep, cutChain, withDependants } from "./cut.ts";

const QUOTATION = /["“]([^"“”]{12,600})["”]/g;
const MAX_CLAIM_LENGTH = 600;
const NOT_ENOUGH =
  /\b(?:(?:cannot|can ?not|can['’]t) be (?:determined|told|answered|known)|(?:not enough|insufficient) (?:information|data))\b/i;
export const FELL = "It depends on a step that was rejected.";
const NOT_ENOUGH_ANSWER = "The problem does not give enough.";

/** What a role wrote. Only a chain or a draft comes with its answer: code finds that of a program or a translation. */
export type Written =
  { kind: "chain" | "draft"; text: string; answer: string } | { kind: "program" | "translation"; text: string };

/** A solution once it is cut into steps, and the checkers have seen those and its answer. */
export interface Screened extends WrittenSolution {
  steps: CutStep[];
  /** The numbers that it worked out, without those that the problem gives. */
  reached: number[];
  /** What a run that ended on this solution alone would give. */
  alone: Outcome;
}

/** A program or a translation that gave no answer. */
export interface Failure {
  failure: string;
}

/** Depends on its arguments alone, so that `cairn verify` can repeat it. */
export function screen(question: Question, written: Written): Screened | Failure {
  if (written.kind === "chain" || written.kind === "draft") {
    return screenChain(question, written.kind, written.text, written.answer);
  }
  return (written.kind === "program" ? screenProgram : screenTranslation)(question, written.text);
}

function screenChain(question: Question, kind: SolutionKind, text: string, answer: string): Screened {
  const problem = wholeProblem(question);
  const given = givenNumbers(question);
  const steps = cutChain(text, given);
  const sources = numbersIn(answer).map((value) => steps.findLastIndex(({ result }) => result === value));
  let refuted: string | undefined;
  for (const [place, step] of steps.entries()) {
    step.citations = citationsIn(question, step.claim);
    const fault = step.fault === undefined ? falseArithmeticIn(problem, step.claim) : null;
    if (fault === null) continue;
    const fallen = withDependants(steps, place);
    for (const each of fallen) (steps[each] as CutStep).fault ??= each === place ? fault : FELL;
    // A slip that the answer does not rest on, such as one that the chain went on to correct, refutes only itself.
    if (sources.some((source) => fallen.has(source))) refuted ??= fault;
  }
  const reached = steps.flatMap(({ result, fault }) => (result === null || fault || given.has(result) ? [] : result));
  const screened = withAnswerChecked(question, { kind, text, answer }, steps, reached);
  // A check of the answer itself outweighs a slip on the way to it, and a draft's verdict is about its answer alone.
  const outweighsSlip = kind === "draft" || screened.refuted || screened.alone.answerCheck?.verdict === "valid";
  if (refuted === undefined || outweighsSlip) return screened;
  return { ...screened, refuted, alone: outcome("refuted", { gaps: [`The working is wrong. ${refuted}`] }) };
}

function screenProgram(question: Question, text: string): Screened | Failure {
  const { sandbox } = question.instance;
  const documents = documentsOf(question);
  const ran = runForAnswer(sandbox, text, documents);
  if ("failure" in ran) return ran;
  const { answer } = ran;
  if (statesAnswer(text, ANSWER_VARIABLE)) return screenChain(question, "chain", text, answer);
  const step = wholeStep(`A program gives ${answer}.`, { kind: "program", source: text });
  const given = givenNumbers(question);
  const values = [...traceValues(sandbox, text, documents).map(sizeOf), ...numbersIn(answer)];
  const reached = values.filter((value) => !given.has(value));
  return withAnswerChecked(question, { kind: "program", text, answer }, [step], reached);
}

function screenTranslation(question: Question, text: string): Screened | Failure {
  const { task, instance } = question;
  const candidate = task.formalism?.asStep(text) ?? "This task has no formal notation.";
  if (typeof candidate === "string") return { failure: candidate };
  const { verdict, reason, standard } = task.checkStep(instance, candidate, []);
  if (verdict === "invalid") return { failure: reason };
  const translation: Step = { id: "", ...candidate, ...standard, verified_by: "agreement" };
  const decision = task.formalism?.decide(instance, [translation]);
  if (!decision?.finding) return { failure: "The checker cannot decide these formulas." };
  const step = wholeStep(decision.explanation, translation.formal);
  return withAnswerChecked(question, { kind: "translation", text, answer: decision.answer }, [step], []);
}

function wholeStep(claim: string, formal: Formal | null): CutStep {
  return {
    claim: clip(oneLine(claim), MAX_CLAIM_LENGTH),
    rationale: "",
    formal,
    citations: [],
    result: null,
    uses: [],
  };
}

function withAnswerChecked(
  question: Question,
  { kind, text, answer }: { kind: SolutionKind; text: string; answer: string },
  steps: CutStep[],
  reached: number[],
): Screened {
  const parts = { kind, text, steps, reached };
  const explanation = text || null;
  if (findsTooLittle(question, answer)) {
    const gaps = [steps.findLast(({ claim }) => !claim.includes(answer))?.claim ?? answer];
    return { ...parts, answer: NOT_ENOUGH_ANSWER, alone: outcome("insufficient_information", { explanation, gaps }) };
  }
  // The steps are left out: an answer that only agrees with its own working has not been checked.
  const alone = outcomeOfChecks(answer, checkAnswer(question, answer, []), { explanation });
  return { ...parts, answer: alone.answer ?? answer, alone, ...(alone.answer === null && { refuted: alone.gaps[0] }) };
}

/** In logic, or where the problem or a document has those words, "it cannot be determined" is an answer like any other. */
function findsTooLittle(question: Question, answer: string): boolean {
  if (answer === NOT_ENOUGH_ANSWER) return true;
  const isBrief = answer.length < MAX_CLAIM_LENGTH / 3 && !answer.startsWith("{");
  return (
    isBrief &&
    NOT_ENOUGH.test(answer) &&
    !question.task.formalism &&
    !textsOf(question).some((text) => NOT_ENOUGH.test(text))
  );
}

/** Words in quotation marks that are in a document. Others may be no quotation at all, so they refute nothing. */
function citationsIn(question: Question, claim: string): Citation[] {
  const documents = documentsOf(question);
  return [...claim.matchAll(QUOTATION)].flatMap(([, quote = ""]) => {
    const found = checkQuotations(documents, [{ document_id: "", quote }]);
    return typeof found === "string" ? [] : found;
  });
}
