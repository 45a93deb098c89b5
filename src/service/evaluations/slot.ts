import { and, eq } from "drizzle-orm";
import { gradeRun } from "../../engine/grade-run.ts";
import type { RunResult } from "../../engine/result.ts";
import { calibratedClass } from "../../engine/review.ts";
import { Ledger } from "../../engine/runtime/ledger.ts";
import { TASKS } from "../../engine/tasks/index.ts";
import { clip } from "../../lib/text.ts";
import { ERROR_STATUS, ServiceError } from "../common/errors.ts";
import { timeOfId } from "../common/ids.ts";
import { sandbox } from "../common/sandbox.ts";
import { type Allowance, type EvaluationRow, evaluationItems, type ResultRow } from "../db/tables/evaluations.ts";
import { admitRun } from "../runs/admit.ts";
import { runRequestSchema } from "../runs/schemas.ts";
import { callSession } from "../sessions/call-session.ts";
import type { RunState } from "../sessions/session-object.ts";
import type { Caller } from "../tenants/caller.ts";
import { askGrader, type GraderContext } from "./ask-grader.ts";
import { addSpent, cutShortAt, NOTHING_SPENT, type Spent, spentBy, within, worstCaseOf } from "./budget.ts";
import { ungradedRun } from "./owed.ts";
import { armOf, failure, type Grading, placeOf, type Slot, type Stop, stopAt, stopIfLasting } from "./progress.ts";

export interface SlotContext extends GraderContext {
  row: EvaluationRow;
  isPausing(): boolean;
}

export interface Closed {
  spent: Spent;
  /** Null for a run that the evaluation itself cut short, which says nothing of its arm. */
  result: ResultRow | null;
  stop?: Stop | undefined;
}

type Item = typeof evaluationItems.$inferSelect;
type SlotRun = NonNullable<Slot["run"]>;

const POLL_MS = 2_000;
const KEPT_CHARACTERS = 1_000;
const OUT_OF_TOKENS: Stop = {
  status: "incomplete",
  stop_reason: "max_tokens",
  error: {
    code: "daily_tokens_spent",
    message: "The tenant's tokens for today are spent. The quota starts again at 00:00 UTC.",
  },
};

/** Takes a slot to its end, or gives null at a pause. Safe to repeat: the idempotency key finds the same run. */
export async function workOn(slot: Slot, context: SlotContext): Promise<Closed | null> {
  const { caller, row } = context;
  const { position } = placeOf(row, slot.number);
  const isItem = and(eq(evaluationItems.evaluation_id, row.id), eq(evaluationItems.position, position));
  const item = await caller.db.select().from(evaluationItems).where(isItem).get();
  if (!item) throw new Error("The evaluation has lost an item.");
  try {
    slot.run ??= (await ungradedRun(caller, row, slot.number)) ?? (await admit(slot, item, context));
  } catch (error) {
    if (error instanceof ServiceError && isQuota(error)) return atQuota(error, context);
    if (!(error instanceof ServiceError) || mayPass(error)) throw error;
    // A problem can be at fault by itself. Any other refusal would meet every run.
    return error.details.param?.startsWith("problem")
      ? { spent: NOTHING_SPENT, result: errorResult(row, slot, `${error.code}: ${error.message}`) }
      : { spent: NOTHING_SPENT, result: null, stop: failure(error) };
  }
  context.save();

  const { id, sessionId } = slot.run;
  do {
    if (context.isStopping()) await callSession(caller.env, sessionId, (session) => session.cancel(id, 0));
    const state = await callSession(caller.env, sessionId, (session) => session.state(id, POLL_MS));
    if (!state) {
      return { spent: worstCaseOf(slot.allowance), result: errorResult(row, slot, "The run's session was deleted.") };
    }
    if (state.finishedAt !== null) return close(slot, slot.run, item, state, context);
  } while (!context.isPausing());
  return null;
}

function isQuota({ code }: ServiceError): boolean {
  return ERROR_STATUS[code] === 429;
}

/** The day's tokens end the evaluation. Any other quota clears as runs end, so the slot waits for the next slice. */
async function atQuota({ code }: ServiceError, { isStopping }: SlotContext): Promise<Closed | null> {
  if (code === "daily_tokens_spent") return { spent: NOTHING_SPENT, result: null, stop: OUT_OF_TOKENS };
  if (isStopping()) return { spent: NOTHING_SPENT, result: null };
  await scheduler.wait(POLL_MS);
  return null;
}

function mayPass({ code, details }: ServiceError): boolean {
  return code === "unavailable" || details.retryAfterSeconds !== undefined;
}

async function admit(slot: Slot, item: Item, { caller, row }: SlotContext): Promise<SlotRun> {
  const { program, version, strategy } = armOf(row, slot.number);
  const metadata = { item_id: item.item_id };
  const request = runRequestSchema.parse({
    problem: item.problem,
    program,
    version,
    strategy,
    limits: limitsOf(row, slot),
    metadata,
  });
  const key = `${row.id}/${slot.number}${row.retries > 0 ? `/${row.retries}` : ""}`;
  const run = await admitRun(caller, { ...request, evaluation_id: row.id }, key);
  return { id: run.id, sessionId: run.session_id, maxTokens: run.max_tokens };
}

async function close(
  slot: Slot,
  run: SlotRun,
  item: Item,
  { result, finishedAt }: RunState,
  context: SlotContext,
): Promise<Closed | null> {
  const { caller, row, baseline } = context;
  const onRun = run.isPaid ? NOTHING_SPENT : spentBy(result.usage);
  const stop = run.isPaid ? undefined : stopThatCut(row, slot, run, result);
  if (stop || (result.status === "cancelled" && context.isStopping())) return { spent: onRun, result: null, stop };

  const { question, ...byCode } = gradeRun(TASKS[row.task], baseline.task, item, result, sandbox);
  let grading: Grading | null = null;
  if (question && row.grader) {
    try {
      grading = await askGrader(slot, { input: question, allowance: row.grader.allowance, spent: onRun }, context);
    } catch (error) {
      if (!(error instanceof ServiceError && isQuota(error))) throw error;
      const closed = await atQuota(error, context);
      return closed && { ...closed, spent: addSpent(onRun, slot.grading?.spent ?? NOTHING_SPENT) };
    }
  }
  const spent = addSpent(onRun, grading?.spent ?? NOTHING_SPENT);
  const graded = grading ? grading.graded : byCode;
  if (!graded) return { spent, result: null, stop: grading?.stop };
  return {
    spent,
    stop: grading?.stop ?? stopIfLasting(result.error),
    result: {
      ...errorResult(row, slot, graded.reason),
      ...(await countVerdicts(caller, run, result)),
      grade: graded.grade,
      grader_spent: grading?.spent ?? null,
      answer: result.answer && clip(result.answer, KEPT_CHARACTERS),
      verification: result.verification,
      evidence: result.evidence ? calibratedClass(result) : null,
      usage: result.usage,
      duration_ms: finishedAt && Math.max(0, finishedAt - timeOfId(run.id)),
    },
  };
}

/** Where the budget or the daily quota ended a run that its own version would have let go on. */
function stopThatCut(row: EvaluationRow, slot: Slot, run: SlotRun, { stop_reason }: RunResult): Stop | undefined {
  const granted = limitsOf(row, slot);
  if (stop_reason === "max_tokens" && run.maxTokens && run.maxTokens < granted.max_tokens) return OUT_OF_TOKENS;
  const limit = cutShortAt(stop_reason, armOf(row, slot.number).allowance, granted);
  return limit && stopAt(limit);
}

/** The run's part of its slot's allowance. */
function limitsOf(row: EvaluationRow, { number, allowance }: Slot): Allowance {
  return within(armOf(row, number).allowance, allowance);
}

async function countVerdicts(
  { env }: Caller,
  run: SlotRun,
  { usage }: RunResult,
): Promise<Pick<ResultRow, "verifier_accepted" | "verifier_rejected">> {
  // A Verifier needs an earlier call to give it something to judge.
  const count = usage.calls > 1 ? await callSession(env, run.sessionId, (session) => session.verdicts(run.id)) : null;
  return { verifier_accepted: count?.accepted ?? 0, verifier_rejected: count?.rejected ?? 0 };
}

function errorResult(row: EvaluationRow, slot: Slot, reason: string): ResultRow {
  return {
    evaluation_id: row.id,
    ...placeOf(row, slot.number),
    run_id: slot.run?.id ?? null,
    grade: "error",
    reason: clip(reason, KEPT_CHARACTERS),
    answer: null,
    verification: "none",
    evidence: null,
    grader_spent: null,
    usage: new Ledger().usage,
    duration_ms: null,
    verifier_accepted: 0,
    verifier_rejected: 0,
  };
}
