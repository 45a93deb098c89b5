import { and, eq } from "drizzle-orm";
import type { RunErrorCode } from "../../engine/domain/errors.ts";
import { gradeRun } from "../../engine/grade-run.ts";
import type { RunResult } from "../../engine/result.ts";
import { calibratedClass } from "../../engine/review.ts";
import { Ledger } from "../../engine/runtime/ledger.ts";
import { TASKS } from "../../engine/tasks/index.ts";
import { clip } from "../../lib/text.ts";
import { ERROR_STATUS, ServiceError } from "../common/errors.ts";
import { timeOfId } from "../common/ids.ts";
import { sandbox } from "../common/sandbox.ts";
import { type EvaluationRow, evaluationItems, type ResultRow } from "../db/tables/evaluations.ts";
import { admitRun } from "../runs/admit.ts";
import { runRequestSchema } from "../runs/schemas.ts";
import { callSession } from "../sessions/call-session.ts";
import type { RunState } from "../sessions/session-object.ts";
import type { Caller } from "../tenants/caller.ts";
import { cutShortAt, NOTHING_SPENT, type Spent, spentBy, worstCaseOf } from "./budget.ts";
import { armOf, failure, placeOf, type Slot, type Stop } from "./progress.ts";

export interface SlotContext {
  caller: Caller;
  row: EvaluationRow;
  /** The baseline's settings for the task, by which every arm is graded. */
  settings: unknown;
  /** Stores the slot, now that it has its run. */
  save(): void;
  isStopping(): boolean;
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
/** Every later run would fail the same way. */
const LASTING_ERRORS: readonly RunErrorCode[] = [
  "model_not_configured",
  "model_unauthorized",
  "model_not_found",
  "model_quota_exhausted",
];

/** Takes a slot to its end, or gives null at a pause. Safe to repeat: the idempotency key finds the same run. */
export async function workOn(slot: Slot, context: SlotContext): Promise<Closed | null> {
  const { caller, row } = context;
  const { position } = placeOf(row, slot.number);
  const isItem = and(eq(evaluationItems.evaluation_id, row.id), eq(evaluationItems.position, position));
  const item = await caller.db.select().from(evaluationItems).where(isItem).get();
  if (!item) throw new Error("The evaluation has lost an item.");
  try {
    slot.run ??= await admit(slot, item, context);
  } catch (error) {
    if (error instanceof ServiceError && ERROR_STATUS[error.code] === 429) return atQuota(error, context);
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

async function admit({ number, allowance }: Slot, item: Item, { caller, row }: SlotContext): Promise<SlotRun> {
  const { program, version, strategy } = armOf(row, number);
  const metadata = { item_id: item.item_id };
  const request = runRequestSchema.parse({
    problem: item.problem,
    program,
    version,
    strategy,
    limits: allowance,
    metadata,
  });
  const run = await admitRun(caller, { ...request, evaluation_id: row.id }, `${row.id}/${number}`);
  return { id: run.id, sessionId: run.session_id, maxTokens: run.max_tokens };
}

async function close(slot: Slot, run: SlotRun, item: Item, state: RunState, context: SlotContext): Promise<Closed> {
  const { caller, row, settings } = context;
  const { result, finishedAt } = state;
  const spent = spentBy(result.usage);
  if (result.stop_reason === "max_tokens" && run.maxTokens && run.maxTokens < slot.allowance.max_tokens) {
    return { spent, result: null, stop: OUT_OF_TOKENS };
  }
  const limit = cutShortAt(result.stop_reason, armOf(row, slot.number).allowance, slot.allowance);
  if (limit) return { spent, result: null, stop: { status: "incomplete", stop_reason: limit, error: null } };
  if (result.status === "cancelled" && context.isStopping()) return { spent, result: null };

  const { grade, reason } = gradeRun(TASKS[row.task], settings, item, result, sandbox);
  return {
    spent,
    stop: result.error && LASTING_ERRORS.includes(result.error.code) ? failure(result.error) : undefined,
    result: {
      ...errorResult(row, slot, reason),
      ...(await countVerdicts(caller, run, result)),
      grade,
      answer: result.answer && clip(result.answer, KEPT_CHARACTERS),
      verification: result.verification,
      evidence: result.evidence ? calibratedClass(result) : null,
      usage: result.usage,
      duration_ms: finishedAt && Math.max(0, finishedAt - timeOfId(run.id)),
    },
  };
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
    usage: new Ledger().usage,
    duration_ms: null,
    verifier_accepted: 0,
    verifier_rejected: 0,
  };
}
