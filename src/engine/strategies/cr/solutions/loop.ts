import type { Step } from "../../../domain/graph.ts";
import type { Outcome } from "../../../domain/outcome.ts";
import { methodOf } from "../../../domain/solution.ts";
import { quantityOf } from "../../../grading/answer/index.ts";
import { isProse } from "../../../grading/prose.ts";
import { sameAnswer } from "../../../grading/same-answer.ts";
import { sentencesOf } from "../../../prompting/replies/read-conclusion.ts";
import { inWaves } from "../../../runtime/waves.ts";
import { quotesRival } from "../../pal/whole-table.ts";
import { withEvidence } from "../../shared/evidence.ts";
import type { CrContext } from "../settings.ts";
import { formalize } from "../steps/formalize.ts";
import { type Numbered, SolutionGraph } from "./accumulate.ts";
import { Attempts, type Pool, type Response } from "./attempts.ts";
import { audit } from "./audit.ts";
import { feedbackFor } from "./dispute.ts";
import { settledBy, withoutAgreement, withSupport } from "./report.ts";
import type { Written } from "./screen.ts";

export interface Start {
  /** The session's earlier steps. */
  earlier: readonly Step[];
  pool: Pool;
  /** The first solution, where the router or the caller already has one. */
  first?: Response | undefined;
}

/** Adds whole solutions, of alternating kinds, until two give the same answer. */
export async function solutionsLoop(context: CrContext, { earlier, pool, first }: Start): Promise<Outcome> {
  const { task, instance } = context;
  const graph = new SolutionGraph(context, earlier);
  const attempts = new Attempts(context, pool);
  if (task.formalism && !task.formalism.needsTranslation(instance)) {
    const decided = await formalize(context.scope("formalize"), task.formalism, graph.state);
    if (decided) return isDraft(first) ? besideDraft(context, decided, attempts, first) : decided;
  }
  const ended = await search(context, attempts, graph, first);
  const { answer, gaps, steps, stopReason } = ended;
  const status = answer !== null ? "answered" : REPORT_STATUSES[stopReason];
  const step_ids = answer === null ? [] : steps.map(({ id }) => id);
  if (status) context.emit("report/created", { type: "report.created", data: { status, answer, gaps, step_ids } });
  return withEvidence(context, { ...ended, mode: "solutions" as const }, attempts.solutions);
}

function isDraft(response: Response | undefined): response is Written {
  return response !== undefined && "kind" in response && response.kind === "draft";
}

/** Where a checker decided the problem with no solution, the draft still needs its place in the evidence. */
function besideDraft(context: CrContext, decided: Outcome, attempts: Attempts, draft: Written): Outcome {
  const screened = attempts.take(1, attempts.takeOver(draft));
  if (screened) attempts.add(screened);
  return withEvidence(context, decided, attempts.solutions);
}

const REPORT_STATUSES: Partial<Record<Outcome["stopReason"], "insufficient" | "refuted">> = {
  insufficient_information: "insufficient",
  refuted: "refuted",
};

async function search(
  context: CrContext,
  attempts: Attempts,
  graph: SolutionGraph,
  first?: Response,
): Promise<Outcome> {
  for (let fresh = await open(context, attempts, first); ; ) {
    fresh = withoutGuesses(context, attempts, fresh);
    const [chain] = fresh;
    const isAlone = attempts.solutions.every(({ refuted }) => refuted) && !settledBy(context, fresh);
    const isInProse = chain !== undefined && isAlone && isProseAnswer(context, chain, fresh);
    if (isInProse && chain.kind === "chain") return audit(context, attempts, graph, chain);
    if (isInProse) context.warn("The draft's answer is prose, which code cannot compare with another answer.");

    for (const solution of fresh) attempts.add(solution);
    graph.accumulate(attempts.solutions);
    for (const solution of fresh) graph.rejectRefuted(solution);
    const settled = settledBy(context, attempts.solutions);
    if (settled || isInProse || !attempts.canAsk) {
      return withSupport(context, settled?.alone ?? withoutAgreement(attempts), attempts, graph);
    }
    const feedback = await feedbackFor(context, attempts, graph);
    const response = await attempts.ask(attempts.nextKind, feedback);
    const next = attempts.take(attempts.asked, response, feedback);
    fresh = next ? [next] : [];
  }
}

/** The first two solutions go out side by side, unless a checker can prove the first and so make the second needless. */
async function open(context: CrContext, attempts: Attempts, first?: Response): Promise<Numbered[]> {
  const { task, instance, config } = context;
  const isProvable = Boolean(task.interpret?.(instance.problem).formal);
  const numbers = (isProvable ? [1] : [1, 2]).slice(0, config.cr.max_solutions - attempts.pool.asked);
  const responses = await inWaves(numbers, async (number) =>
    number === 1 && first ? attempts.takeOver(first) : attempts.ask(attempts.nextKind),
  );
  return responses.flatMap((response, index) => attempts.take(index + 1, response) ?? []);
}

/** A chain that saw only part of a table counts where a program bears it out. It is never a rival, nor the fallback. */
function withoutGuesses(context: CrContext, { wholeTable }: Attempts, fresh: Numbered[]): Numbered[] {
  const isBorneOut = ({ answer }: Numbered): boolean =>
    fresh.some((other) => other.kind === "program" && !other.refuted && sameAnswer(context, answer, other.answer));
  return fresh.filter((solution) => {
    if (wholeTable === undefined || solution.kind !== "chain" || isBorneOut(solution)) return true;
    if (quotesRival(context, wholeTable, solution.text, solution.answer)) return true;
    context.warn(`A chain was set aside, because it did not work from all of the table ${wholeTable.parts[0].id}.`);
    return false;
  });
}

function isProseAnswer(context: CrContext, { kind, answer, alone }: Numbered, fresh: readonly Numbered[]): boolean {
  // Where a program worked out a number, a sentence with numbers in it is a rival answer, however wordy.
  const isComputed = fresh.some((each) => each.kind === "program" && quantityOf(each.answer) !== null);
  if (isComputed && /\d/.test(answer) && sentencesOf(answer).length <= 2) return false;
  const isOpen = alone.stopReason === "answered" && !context.task.compose;
  return methodOf({ kind }) === "chain" && isOpen && isProse(context, answer);
}
