import { DurableObject } from "cloudflare:workers";
import { and, eq, exists } from "drizzle-orm";
import type { Env } from "../common/env.ts";
import { ServiceError } from "../common/errors.ts";
import { isoTime } from "../common/ids.ts";
import { log, logError } from "../common/log.ts";
import { database } from "../db/index.ts";
import { type EvaluationRow, evaluationResults, evaluations } from "../db/tables/evaluations.ts";
import { tenants } from "../db/tables/tenants.ts";
import { getProgram } from "../programs/programs.ts";
import { getVersion } from "../programs/versions.ts";
import { Changes } from "../sessions/changes.ts";
import type { Caller } from "../tenants/caller.ts";
import { dispatch, queueEvents } from "../webhooks/queue.ts";
import { addSpent, NOTHING_SPENT, worstCaseOf } from "./budget.ts";
import { type EvaluationRef, failure, type Progress, type Stop, totalRuns } from "./progress.ts";
import { EVALUATION_IS_RUNNING, readEvaluation } from "./read.ts";
import { runSlice } from "./slice.ts";

const PROGRESS_KEY = "progress";
/** With the waits between them, about 25 minutes. */
const MAX_FAULTS = 12;
const LONGEST_WAIT_MS = 300_000;

const COMPLETED: Stop = { status: "completed", stop_reason: null, error: null };
const CANCELLED: Stop = { status: "cancelled", stop_reason: "cancelled", error: null };
const SUSPENDED = failure({ code: "tenant_suspended", message: "The tenant was suspended." });
const OWN_FAULT = { code: "internal_error", message: "Cairn itself failed. The server's log has the cause." };

/** Fans one evaluation out over sessions. It works only in its alarm, and stores nothing once the evaluation ends. */
export class EvaluationDriver extends DurableObject<Env> {
  readonly #changes = new Changes();
  #progress = this.ctx.storage.kv.get<Progress>(PROGRESS_KEY);
  #working: Promise<void> | null = null;

  /** Safe to repeat, which also sets an alarm again that the platform gave up on. */
  async start(ref: EvaluationRef): Promise<void> {
    this.#open(ref);
    if (!this.#working && (await this.ctx.storage.getAlarm()) === null) await this.#wakeIn(0);
  }

  /** Cancels the runs under way, and waits up to `waitMs` for the evaluation to end. True if it has. */
  async cancel(ref: EvaluationRef, waitMs: number): Promise<boolean> {
    this.#open(ref).stop ??= CANCELLED;
    this.#save();
    if (!this.#working) await this.#wakeIn(0);
    await this.#changes.until(() => !this.#progress, waitMs);
    return !this.#progress;
  }

  override async alarm(): Promise<void> {
    const progress = this.#progress;
    if (!progress) return;
    this.#working = this.#work(progress)
      .catch((error) => this.#retry(progress, error))
      .finally(() => {
        this.#working = null;
      });
    await this.#working;
  }

  #open(ref: EvaluationRef): Progress {
    this.#progress ??= { ...ref, nextSlot: 0, open: [], done: 0, spent: NOTHING_SPENT, faults: 0, stop: null };
    this.#save();
    return this.#progress;
  }

  async #work(progress: Progress): Promise<void> {
    const caller: Caller = { env: this.env, db: database(this.env), tenantId: progress.tenantId, actor: "system" };
    const found = await caller.db
      .select({ row: evaluations, suspended: tenants.suspended, deleted: tenants.deleted, quotas: tenants.quotas })
      .from(evaluations)
      .innerJoin(tenants, eq(tenants.id, evaluations.tenant_id))
      .where(and(eq(evaluations.id, progress.id), EVALUATION_IS_RUNNING))
      .get();
    if (!found) return this.#wipe();
    const { row, suspended, deleted, quotas } = found;
    caller.quotas = quotas;
    if (progress.retries !== row.retries) this.#beginRound(progress, row);
    if (suspended || deleted) progress.stop ??= SUSPENDED;

    const hasEnded = (): boolean =>
      progress.open.length === 0 && (progress.stop !== null || progress.nextSlot >= totalRuns(row));
    if (!hasEnded()) {
      const [{ program, version }] = row.arms;
      const { config } = await getVersion(caller, await getProgram(caller, program), version);
      await runSlice(progress, { caller, row, baseline: config, save: () => this.#save() });
    }
    return hasEnded() ? this.#finish(caller, row, progress) : this.#wakeIn(0);
  }

  /** A retry goes on from the totals in D1. A crash may have left the progress of the round before it. */
  #beginRound(progress: Progress, { retries, done, spent }: EvaluationRow): void {
    if (progress.retries !== undefined) progress.stop = null;
    Object.assign(progress, retries > 0 ? { retries, done, spent, nextSlot: 0 } : { retries });
    this.#save();
  }

  async #finish(caller: Caller, row: EvaluationRow, { done, spent, stop }: Progress): Promise<void> {
    const { db } = caller;
    const ended = stop && (done < totalRuns(row) || stop.error) ? stop : COMPLETED;
    // A retry that stops early keeps the failed results that it did not reach.
    const stored = db.$count(evaluationResults, eq(evaluationResults.evaluation_id, row.id));
    const isThis = eq(evaluations.id, row.id);
    const events = { "evaluation.finished": exists(db.select({ id: evaluations.id }).from(evaluations).where(isThis)) };
    const [queued, [finished]] = await db.batch([
      queueEvents(db, { tenant_id: row.tenant_id, evaluation_id: row.id }, events),
      db
        .update(evaluations)
        .set({ ...ended, done: row.retries > 0 ? stored : done, spent, finished_at: isoTime() })
        .where(isThis)
        .returning(),
    ]);
    // Not awaited: a retry that arrives before this alarm has ended would find no alarm set for it.
    if (finished) this.ctx.waitUntil(dispatch(this.env, queued, () => readEvaluation(caller, finished)));
    log("evaluation.finished", { evaluation_id: row.id, tenant_id: row.tenant_id, status: ended.status, done });
    await this.#wipe();
  }

  async #retry(progress: Progress, error: unknown): Promise<void> {
    logError("evaluation.delayed", error, { evaluation_id: progress.id });
    if (++progress.faults >= MAX_FAULTS) {
      progress.stop ??= failure(error instanceof ServiceError ? error : OWN_FAULT);
      // Nobody will learn what these runs spent.
      const abandoned = progress.open.splice(0).filter((slot) => slot.run);
      progress.spent = abandoned.map((slot) => worstCaseOf(slot.allowance)).reduce(addSpent, progress.spent);
    }
    this.#save();
    await this.#wakeIn(Math.min(500 * 2 ** progress.faults, LONGEST_WAIT_MS));
  }

  #save(): void {
    this.ctx.storage.kv.put(PROGRESS_KEY, this.#progress);
  }

  async #wipe(): Promise<void> {
    await this.ctx.storage.deleteAlarm();
    await this.ctx.storage.deleteAll();
    this.#progress = undefined;
    this.#changes.announce();
  }

  // An alarm that is set for the present from inside an alarm can stall.
  #wakeIn(ms: number): Promise<void> {
    return this.ctx.storage.setAlarm(Date.now() + Math.max(ms, 1));
  }
}
