import { DurableObject } from "cloudflare:workers";
import { Suspension } from "../../engine/domain/errors.ts";
import { MAX_SESSION_STEPS } from "../../engine/domain/limits.ts";
import { type RunResult, runningResult } from "../../engine/result.ts";
import { Ledger } from "../../engine/runtime/ledger.ts";
import type { Env } from "../common/env.ts";
import { log, logError } from "../common/log.ts";
import type { Page } from "../common/page.ts";
import { TraceQueue } from "../traces/send.ts";
import { advance } from "./advance.ts";
import { Changes } from "./changes.ts";
import type { Graph, ModelCall } from "./schemas.ts";
import { type Assignment, SessionStore, type StoredRun } from "./session-store.ts";
import type { NumberedEvent } from "./stored-journal.ts";
import { countVerdicts, type VerdictCount } from "./verdicts.ts";
import { graphOf, pageOfCalls, tracedRunOf, transcriptOf } from "./views.ts";

export interface RunState {
  result: RunResult;
  finishedAt: number | null;
}

export interface FinishedRun {
  id: string;
  tenantId: string;
  sessionId: string;
  result: RunResult;
  finishedAt: number;
}

export interface RunNews {
  events: NumberedEvent[];
  /** Once the run has finished: how, and the id of the event that says so. */
  end: (RunState & { eventId: number }) | null;
}

const SUMMARY_RETRY_MS = { least: 1_000, most: 300_000 };

/** A thin shell round the engine. Runs advance only in the alarm, so they finish with no client attached. */
export abstract class SessionObject extends DurableObject<Env> {
  readonly #store = new SessionStore(this.ctx.storage);
  /** Apart, so that those who wait for a run's end are not woken by each of its events. */
  readonly #ends = new Changes();
  readonly #news = new Changes();
  readonly #traces = new TraceQueue();
  #cancel = new AbortController();
  #working: Promise<void> | null = null;
  /** Readers of a finished run wait for this, so that a listing made next agrees with them. */
  #summarizing: Promise<unknown> = Promise.resolve();

  /** Must be safe to repeat. */
  protected abstract writeSummary(run: FinishedRun): Promise<"written" | "session_deleted">;

  /** Safe to repeat. */
  async start(assignment: Assignment): Promise<"started" | "busy" | "full"> {
    if (this.#store.find(assignment.id)) return "started";
    if (this.#store.active()) return "busy";
    if (this.#store.stepCount() >= MAX_SESSION_STEPS) return "full";
    this.#store.add(assignment);
    await this.#wakeAt(0);
    return "started";
  }

  /** The run once it has finished, or as it stands after `waitMs`. */
  async state(id: string, waitMs = 0): Promise<RunState | null> {
    await this.#ends.until(() => this.#store.active()?.id !== id, waitMs);
    if (this.#store.active()?.id !== id) await this.#summarizing;
    const run = this.#store.find(id);
    if (!run) return null;
    const result = this.#store.result(run) ?? runningResult(Ledger.of(this.#store.journal(run).entries()));
    return { result, finishedAt: run.finished_at };
  }

  /** What followed the event `after`, waiting up to `waitMs` for there to be something. */
  async news(id: string, after: number, waitMs: number): Promise<RunNews | null> {
    await this.#news.until(() => {
      const active = this.#store.active();
      return active?.id !== id || this.#store.journal(active).lastEventId() > after;
    }, waitMs);
    const run = this.#store.find(id);
    if (!run) return null;
    const journal = this.#store.journal(run);
    const [events, eventId] = [journal.eventsAfter(after), journal.lastEventId() + 1];
    const state = run.finished_at === null ? null : await this.state(id);
    return { events, end: state && { ...state, eventId } };
  }

  async transcript(id: string, from: number): Promise<Page<ModelCall>> {
    const run = this.#store.find(id);
    return pageOfCalls(run ? transcriptOf(this.#store.journal(run).entries()) : [], from);
  }

  async graph(): Promise<Graph> {
    return graphOf(this.#store);
  }

  async verdicts(id: string): Promise<VerdictCount> {
    return countVerdicts(graphOf(this.#store), id);
  }

  /** Cancels the run `id`, or else whichever is going, and waits up to `waitMs` for it to end. */
  async cancel(id: string | null, waitMs: number): Promise<void> {
    const run = this.#store.active();
    if (!run || (id !== null && id !== run.id)) return;
    this.#store.markCancelled(run);
    this.#cancel.abort();
    if (!this.#working) await this.#wakeAt(0);
    await this.state(run.id, waitMs);
  }

  /** Sets the alarm again, in case the platform gave up on it. False where the run never arrived. */
  async revive(id: string): Promise<boolean> {
    if (!this.#store.find(id)) return false;
    if (!this.#working && (await this.ctx.storage.getAlarm()) === null) await this.#wakeAt(0);
    return true;
  }

  async erase(): Promise<void> {
    await this.cancel(null, 0);
    await this.#working;
    await this.#wipe();
  }

  override async alarm(): Promise<void> {
    this.#working = this.#work().finally(() => {
      this.#working = null;
    });
    await this.#working;
  }

  async #work(): Promise<void> {
    const run = this.#store.active();
    const resumeAt = run ? await this.#advance(run) : null;
    const summarizing = this.#summarize();
    this.#summarizing = summarizing;
    this.#wakeReaders();
    const retryAt = await summarizing;
    if (run && resumeAt === null) {
      // Not awaited, since the session's next run cannot begin until this alarm has ended.
      this.ctx.waitUntil(this.#traces.add(this.env, run.id, () => tracedRunOf(this.#store, run.id)));
    }
    // Another run may have begun while the summary was written.
    const next = this.#store.active();
    const goOnAt = next && (next.id === run?.id && !next.cancelled ? resumeAt : 0);
    const times = [goOnAt, retryAt].filter((time) => typeof time === "number");
    if (times.length > 0) await this.#wakeAt(Math.min(...times));
  }

  /** When the run wants to go on, or null if it has finished. */
  async #advance(run: StoredRun): Promise<number | null> {
    this.#cancel = new AbortController();
    if (run.cancelled) this.#cancel.abort();
    const ended = await advance(run, {
      env: this.env,
      store: this.#store,
      cancelled: this.#cancel.signal,
      onEvent: () => this.#news.announce(),
    });
    if (ended instanceof Suspension) return ended.resumeAt;
    this.#store.finish(run, ended);
    const { status, stop_reason, error, usage } = ended;
    log("run.finished", {
      run_id: run.id,
      tenant_id: run.tenant_id,
      status,
      stop_reason,
      error: error?.code,
      ...usage,
    });
    return null;
  }

  /** When to try again, or null if D1 has every summary. */
  async #summarize(): Promise<number | null> {
    for (const run of this.#store.awaitingSummary()) {
      const [result, finishedAt] = [this.#store.result(run), run.finished_at];
      if (!result || finishedAt === null) continue;
      try {
        const { id, tenant_id: tenantId, session_id: sessionId } = run;
        const written = await this.writeSummary({ id, tenantId, sessionId, result, finishedAt });
        if (written === "session_deleted") return this.#wipe().then(() => null);
        this.#store.markSummarized(run);
      } catch (error) {
        logError("run.summary_delayed", error, { run_id: run.id });
        // Waiting as long again as it has already taken backs off with no counter to store.
        const { least, most } = SUMMARY_RETRY_MS;
        return Date.now() + Math.min(Math.max(Date.now() - finishedAt, least), most);
      }
    }
    return null;
  }

  async #wipe(): Promise<void> {
    await this.#store.erase();
    this.#wakeReaders();
  }

  #wakeReaders(): void {
    this.#ends.announce();
    this.#news.announce();
  }

  // An alarm that is set for the present from inside an alarm can stall.
  #wakeAt(time: number): Promise<void> {
    return this.ctx.storage.setAlarm(Math.max(time, Date.now() + 1));
  }
}
