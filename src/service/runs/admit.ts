import { and, eq } from "drizzle-orm";
import { mayAddCondition, surroundingText } from "../../engine/domain/caller-context.ts";
import { MAX_SESSION_STEPS } from "../../engine/domain/limits.ts";
import { ENGINE_REVISION } from "../../engine/run.ts";
import { hashJson } from "../../lib/json.ts";
import { notFound, ServiceError } from "../common/errors.ts";
import { isoTime, newId, timeOfId } from "../common/ids.ts";
import { violates } from "../db/index.ts";
import { type RunRow, runs, sessions } from "../db/tables/runs.ts";
import type { Placement } from "../rollouts/assign.ts";
import { forgetRun, recordStart } from "../rollouts/outcomes.ts";
import { callSession } from "../sessions/call-session.ts";
import { eraseSession, findSession } from "../sessions/sessions.ts";
import type { Caller } from "../tenants/caller.ts";
import { traceOriginOf } from "../traces/origin.ts";
import { type Plan, planRun } from "./plan.ts";
import { isRun } from "./read.ts";
import type { ParsedRunRequest } from "./schemas.ts";
import { grantRun, lostItsRoom, undoIfPastQuota } from "./within-quotas.ts";

/**
 * The one way to start a run. The row comes first, so that no session works on a run that D1 does not know; a row whose
 * run never reached its session is started by a repeat of the request, or else removed by the cron trigger.
 */
export async function admitRun(caller: Caller, request: ParsedRunRequest, idempotencyKey?: string): Promise<RunRow> {
  while (true) {
    const earlier = await findByKey(caller, idempotencyKey);
    if (earlier) return repeat(caller, earlier, request);

    const sessionId = request.session_id ?? newId("ses");
    const plan = await planRun(caller, request, sessionId);
    if (request.session_id != null && !(await findSession(caller.db, caller.tenantId, sessionId))) {
      throw notFound("session", "session_id");
    }
    let row: RunRow;
    try {
      plan.spec.limits.max_tokens = await grantRun(caller, plan);
      row = rowFor(caller, request, plan, sessionId, idempotencyKey);
      await insert(caller, row, request.session_id == null, plan.placement);
    } catch (error) {
      if (await lostARace(caller, error, idempotencyKey)) continue;
      // The session may have been deleted just now.
      throw violates(error, "FOREIGN KEY") ? notFound("session", "session_id") : error;
    }
    await handOver(caller, row, plan, request.session_id == null);
    return row;
  }
}

/** Another request took the room under a quota, or a twin of this one took its key, and with it perhaps that room. */
async function lostARace(caller: Caller, error: unknown, key: string | undefined): Promise<boolean> {
  return lostItsRoom(error) || (key !== undefined && violates(error, "UNIQUE")) || keyHasRun(caller, key);
}

export async function keyHasRun(caller: Caller, key: string | undefined): Promise<boolean> {
  return (await findByKey(caller, key)) !== undefined;
}

async function findByKey({ db, tenantId }: Caller, key: string | undefined): Promise<RunRow | undefined> {
  if (key === undefined) return undefined;
  return db
    .select()
    .from(runs)
    .where(and(eq(runs.tenant_id, tenantId), eq(runs.idempotency_key, key)))
    .get();
}

async function repeat(caller: Caller, row: RunRow, request: ParsedRunRequest): Promise<RunRow> {
  if (row.request_hash !== hashOf(request)) {
    throw new ServiceError("idempotency_conflict", "This Idempotency-Key was used with another body. Use a new key.");
  }
  const limits = { ...request.limits, ...(row.max_tokens > 0 && { max_tokens: row.max_tokens }) };
  if (row.status === "running") {
    const pinned = { ...request, limits, version: row.version };
    await handOver(caller, row, await planRun(caller, pinned, row.session_id, row.rollout !== null));
  }
  return row;
}

/** How the answer is delivered is no part of what was asked, so a broken stream can be asked for again as plain JSON. */
function hashOf({ background, stream, ...asked }: ParsedRunRequest): string {
  return hashJson(asked);
}

function rowFor(
  { tenantId }: Caller,
  request: ParsedRunRequest,
  plan: Plan,
  sessionId: string,
  key: string | undefined,
): RunRow {
  const id = newId("run");
  return {
    tenant_id: tenantId,
    id,
    session_id: sessionId,
    program: request.program,
    version: plan.version,
    strategy: plan.spec.strategy,
    user: request.user ?? null,
    status: "running",
    verification: "none",
    needs_review: false,
    idempotency_key: key ?? null,
    request_hash: key === undefined ? null : hashOf(request),
    created_at: isoTime(timeOfId(id)),
    engine_revision: ENGINE_REVISION,
    finished_at: null,
    metadata: request.metadata ?? {},
    interpreted_as: plan.interpretedAs,
    problem: plan.problem,
    instructions: request.instructions ?? null,
    system_messages: request.system_messages ?? null,
    context: request.context ?? null,
    retries: null,
    max_tokens: plan.spec.limits.max_tokens,
    result: null,
    feedback_score: null,
    feedback_at: null,
    feedback_details: null,
    evaluation_id: request.evaluation_id ?? null,
    rollout: plan.placement && { id: plan.placement.rolloutId, arm: plan.placement.arm },
  };
}

async function insert(caller: Caller, row: RunRow, inNewSession: boolean, placement: Placement | null): Promise<void> {
  const { db } = caller;
  const run = [db.insert(runs).values(row), ...undoIfPastQuota(caller, row)] as const;
  const { session_id: id, tenant_id, created_at } = row;
  const isFormal = row.interpreted_as !== null && !mayAddCondition(surroundingText(row));
  const placed = placement ? recordStart(db, placement, row.id, isFormal) : [];
  await db.batch(
    inNewSession ? [db.insert(sessions).values({ id, tenant_id, created_at }), ...run, ...placed] : [...run, ...placed],
  );
}

async function handOver(caller: Caller, row: RunRow, plan: Plan, inNewSession = false): Promise<void> {
  const { env, db, tenantId } = caller;
  const spec = { ...plan.spec, startedAt: Date.now(), trace: traceOriginOf(caller, row) };
  const assignment = { id: row.id, tenantId, sessionId: row.session_id, spec };
  const answer = await callSession(env, row.session_id, (session) => session.start(assignment));
  // Hardly anyone can know of a new session yet. If it is deleted all the same, it erases itself when the run ends.
  if (!inNewSession && !(await findSession(db, tenantId, row.session_id))) {
    // It was deleted meanwhile, and `start` may have made the object anew.
    await eraseSession(env, row.session_id);
    throw notFound("session", "session_id");
  }
  if (answer === "started") return;
  await db.batch([db.delete(runs).where(isRun(tenantId, row.id)), forgetRun(db, row.id)]);
  const details = { param: "session_id" };
  throw answer === "busy"
    ? new ServiceError("session_busy", "The session has a run going. Wait for it, or cancel it.", details)
    : new ServiceError("session_full", `The session has ${MAX_SESSION_STEPS} steps. Start a new one.`, details);
}
