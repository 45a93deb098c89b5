import { canonicalJson } from "../../lib/json.ts";
import { type CheckedAnswer, checkAnswer } from "../checkers/check-answer.ts";
import { checkStep } from "../checkers/check-step.ts";
import { settingsSchema } from "../checkers/own-check.ts";
import { withContext } from "../domain/caller-context.ts";
import { RunError } from "../domain/errors.ts";
import { type Evidence, isJudged, labelOf } from "../domain/evidence.ts";
import { isFromOtherProblem, type Step } from "../domain/graph.ts";
import type { Sandbox } from "../domain/sandbox.ts";
import type { Instance, Question, Task } from "../domain/task.ts";
import { meets, type Verification } from "../domain/verification.ts";
import type { Screened } from "../strategies/cr/solutions/screen.ts";
import { withEvidence } from "../strategies/shared/evidence.ts";
import { TASKS } from "../tasks/index.ts";
import { type Receipt, readPart, readReceipt } from "./receipt.ts";
import { faultInCutStep, rescreen } from "./recheck-solutions.ts";

export interface ReceiptReport {
  /** No check failed, and the receipt claims no more than it shows. */
  ok: boolean;
  answer: string | null;
  claimed: Verification;
  /** What the receipt shows by itself; `none` after any fault. */
  verification: Verification;
  /** The ids of the steps that a checker passed again. */
  rechecked: string[];
  /** The steps that rest, wholly or in part, on a model's word. */
  on_model_word: Pick<Step, "id" | "claim" | "verified_by">[];
  /** The class of evidence that the receipt shows by itself. */
  evidence: Evidence;
  /** The ids of the steps whose results two kinds of solution reach again. */
  agreed: string[];
  /** The checks that the label rests on and that the receipt itself supplies. Whoever wrote the receipt chose them. */
  supplied_checks: SuppliedCheck[];
  faults: Fault[];
}

interface SuppliedCheck {
  /** Where the receipt holds it. */
  at: "settings.check" | "problem.tests";
  source: string;
}

interface Fault {
  /** A step's id, `solution 2` or the like, or `problem`, `answer`, `output` or `verification`. */
  at: string;
  reason: string;
}

type Shown = Pick<ReceiptReport, "verification" | "evidence">;

const NOTHING_SHOWN: Shown = { verification: "none", evidence: { class: "no_answer", solutions: [] } };

/** Repeats every check of a receipt, with no server and no model. Throws `UnreadableReceipt`. */
export function verifyReceipt(value: unknown, sandbox: Sandbox): ReceiptReport {
  const receipt = readReceipt(value);
  const task = withContext(TASKS[receipt.task], receipt);
  const instance: Instance = {
    problem: readPart(task.problem, receipt.problem, "Its problem cannot be read"),
    settings: readPart(settingsSchema(task), receipt.settings, "Its settings cannot be read"),
    sandbox,
  };
  const question = { task, instance, sent: receipt.problem };
  const rescreened = rescreen(question, receipt.solutions ?? []);
  const faults = [
    ...problemFaults(task, instance, receipt),
    ...rescreened.faults,
    ...stepFaults(question, receipt, rescreened.solutions),
  ];
  // The answer's check trusts the steps that it is given, so it gets only sound ones.
  const answer = faults.length === 0 ? recheckAnswer(question, receipt, rescreened.solutions) : NOTHING_SHOWN;
  if ("at" in answer) faults.push(answer);
  const { verification, evidence } = "at" in answer ? NOTHING_SHOWN : answer;

  const { steps } = receipt;
  const isOnModelWord = (step: Step): boolean => isJudged(step) || isFromOtherProblem(step);
  const isSound = ({ id }: Step): boolean => !faults.some(({ at }) => at === id);
  return {
    ok: faults.length === 0,
    answer: receipt.answer,
    claimed: receipt.verification,
    verification,
    evidence,
    agreed: steps
      .filter((step) => step.verified_by === "agreement" && !isFromOtherProblem(step) && isSound(step))
      .map(({ id }) => id),
    rechecked: steps
      .filter((step) => step.verified_by.startsWith("checker") && !isFromOtherProblem(step) && isSound(step))
      .map(({ id }) => id),
    on_model_word: steps.filter(isOnModelWord).map(({ id, claim, verified_by }) => ({ id, claim, verified_by })),
    supplied_checks: suppliedChecks(receipt, evidence),
    faults,
  };
}

function suppliedChecks({ task, settings, interpreted_as }: Receipt, evidence: Evidence): SuppliedCheck[] {
  if (evidence.class === "own_check") return [{ at: "settings.check", source: String(settings.check) }];
  if (evidence.class !== "proved" || task !== "code") return [];
  return [{ at: "problem.tests", source: [interpreted_as?.tests].flat().join("\n") }];
}

/** A later release may find a formal reading where the run had none, or the reverse. Only a proof rests on it. */
function problemFaults(task: Task, { problem }: Instance, { interpreted_as, verification }: Receipt): Fault[] {
  const reading = task.interpret?.(problem).formal ?? null;
  if ((interpreted_as === null || reading === null) && verification !== "proved") return [];
  const formal = canonicalJson(reading);
  if (formal === canonicalJson(interpreted_as)) return [];
  return [{ at: "problem", reason: `It reads as ${formal}, which is not what interpreted_as says.` }];
}

/** A step that depends on a faulty one is reported as such, since no checker should be handed a forged dependency. */
function stepFaults(question: Question, receipt: Receipt, solutions: readonly Screened[]): Fault[] {
  const sound = new Map<string, Step>();
  const faults: Fault[] = [];
  for (const step of receipt.steps) {
    const reason =
      faultInPlace(step, sound) ??
      (receipt.solutions && !step.origin && !step.verified_by.startsWith("checker")
        ? faultInCutStep(question, step, solutions)
        : faultIn(step, question, sound));
    if (reason === null) sound.set(step.id, step);
    else faults.push({ at: step.id, reason });
  }
  return faults;
}

function faultInPlace({ id, depends_on }: Step, sound: ReadonlyMap<string, Step>): string | null {
  if (sound.has(id)) return "Two steps have this id.";
  const missing = depends_on.find((dependency) => !sound.has(dependency));
  return missing === undefined ? null : `It depends on ${missing}, which is not a sound step before it.`;
}

function faultIn(step: Step, { task, instance }: Question, sound: ReadonlyMap<string, Step>): string | null {
  const { id, verified_by, origin, ...candidate } = step;
  // A step of another problem is checked in that run's receipt. Here it is hidden from the checkers.
  if (isFromOtherProblem(step)) return task.compose ? "It is from another problem, which this task cannot use." : null;
  if (verified_by === "agreement") return "It names an agreement, but the receipt holds no solutions.";

  const dependencies = step.depends_on.flatMap((dependency) => sound.get(dependency) ?? []);
  const check = checkStep(task, instance, candidate, dependencies);
  if (check.verdict === "invalid") return check.reason;
  // A task that composes its answer reads the steps back, so each must be as its checker writes it.
  if (verified_by === "model" && !(task.compose && check.standard)) return null;
  if (check.verdict === "unknown") return `It names a checker, but none can confirm it. ${check.reason}`;
  if (verified_by === "checker" && !check.whole) return "It names only a checker, but that covers just part of it.";
  const derived = { ...candidate, ...check.standard };
  if (canonicalJson(derived) === canonicalJson(candidate)) return null;
  return `The checker gets "${derived.claim}"${derived.formal ? ` (${derived.formal.kind}: ${derived.formal.source})` : ""}.`;
}

function recheckAnswer(question: Question, receipt: Receipt, screened: readonly Screened[]): Shown | Fault {
  const { task, instance } = question;
  const mode = receipt.solutions ? "solutions" : "steps";
  const { answer, steps, status, verification: claimed } = receipt;
  const isAnswered = answer !== null && status === "completed";
  let checked: CheckedAnswer | null;
  try {
    checked = answer === null ? null : checkAnswer(question, answer, isAnswered && mode === "steps" ? steps : []);
  } catch (error) {
    if (error instanceof RunError) return { at: "answer", reason: error.message };
    throw error;
  }
  const answerCheck = checked?.answerCheck ?? null;
  if (answerCheck?.verdict === "invalid") return { at: "answer", reason: answerCheck.reason };
  if (claimed === "proved" && answerCheck?.verdict === "valid" && checked?.answer !== answer) {
    return { at: "answer", reason: `It says more than was proved, which is "${checked?.answer}".` };
  }
  if (canonicalJson(checked?.output ?? null) !== canonicalJson(receipt.output ?? null)) {
    return { at: "output", reason: "It is not what the answer says." };
  }

  if (isAnswered && task.compose && steps.length > 0) {
    const composed = task.compose(instance, steps);
    if (!composed || task.grade(composed.answer, answer).verdict === "invalid") {
      return { at: "answer", reason: "The steps do not lead to it." };
    }
  }
  const { solutions } = withEvidence(question, { answer }, screened);
  const label = labelOf({ answer, answerCheck, steps: isAnswered ? steps : [], solutions, mode });
  const verification = isAnswered ? label.verification : "none";
  if (meets(verification, claimed)) return { verification, evidence: { class: label.class, solutions } };
  const reason = `The receipt says "${claimed}", but shows only "${verification}". ${answerCheck?.reason ?? ""}`;
  return { at: "verification", reason: reason.trim() };
}
