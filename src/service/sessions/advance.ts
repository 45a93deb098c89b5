import { configSchema } from "../../engine/config.ts";
import { RunError, Suspension } from "../../engine/domain/errors.ts";
import { failedResult, type RunResult } from "../../engine/result.ts";
import { assess } from "../../engine/review.ts";
import { executeRun, type RunSpec } from "../../engine/run.ts";
import { systemClock } from "../../engine/runtime/clock.ts";
import type { Journal } from "../../engine/runtime/journal.ts";
import { Ledger } from "../../engine/runtime/ledger.ts";
import { modelRegistry } from "../../models/index.ts";
import type { Env } from "../common/env.ts";
import { logError } from "../common/log.ts";
import { sandbox } from "../common/sandbox.ts";
import { takeTurn } from "../common/take-turn.ts";
import type { Assignment, SessionStore, StoredRun } from "./session-store.ts";

/** An alarm may last 15 minutes, and a call that begins within the slice may take 5. */
const SLICE_MS = 9 * 60_000;
/** Before each new start after a fault. One that outlasts them all, with the run no further on, is taken to be lasting. */
const FAULT_WAITS_MS = [200, 1_000, 4_000, 15_000];
const MAX_FRUITLESS_STARTS = FAULT_WAITS_MS.length + 1;

export interface Surroundings {
  env: Env;
  store: SessionStore;
  cancelled: AbortSignal;
  onEvent(): void;
}

/** Takes a run as far as one alarm allows: to its result, or to the time at which it wants to go on. */
export async function advance(run: StoredRun, surroundings: Surroundings): Promise<RunResult | Suspension> {
  const { env, store, cancelled, onEvent } = surroundings;
  const journal = store.journal(run, onEvent);
  const fail = (error: RunError): RunResult => {
    // The stored config, unread, since reading it may be what failed.
    const { config, draft, riskPolicy } = store.spec(run);
    const result = failedResult(error, Ledger.of(store.journal(run).entries()), []);
    return assess({ ...result, draft: draft ? { answer: draft, verdict: "unsettled" } : null }, config, riskPolicy);
  };

  const progress = progressOf(journal);
  const starts = await store.countStart(run, progress);
  if (starts > MAX_FRUITLESS_STARTS) {
    const message = `The run was restarted ${MAX_FRUITLESS_STARTS} times without getting further. Its steps are kept.`;
    return fail(new RunError("too_many_restarts", message));
  }

  try {
    const result = await executeRun(specOf(run, store), {
      models: (name) => modelRegistry(env).get(name),
      journal,
      clock: systemClock,
      sandbox,
      takeTurn,
      cancelled,
      suspendAt: Date.now() + SLICE_MS,
    });
    journal.flush();
    return result;
  } catch (error) {
    journal.tryToFlush();
    if (error instanceof Suspension) {
      store.markSuspended(run);
      return error;
    }
    // The platform's passing faults have no common mark, so every fault gets the same chance to pass.
    const wait = FAULT_WAITS_MS[progressOf(store.journal(run)) > progress ? 0 : starts - 1];
    if (wait !== undefined) {
      logError("run.delayed", error, { run_id: run.id });
      return new Suspension(Date.now() + wait);
    }
    logError("run.crashed", error, { run_id: run.id });
    return fail(
      new RunError("internal_error", "Cairn itself failed. The server's log has the cause under this run's id."),
    );
  }
}

function specOf(run: StoredRun, store: SessionStore): RunSpec {
  const earlierRuns = store.runsWithStepsBefore(run).map((earlier) => {
    const { task, problem, instructions, context, config } = storedSpec(earlier, store);
    return { id: earlier.id, task, problem, instructions, context, config, steps: store.acceptedSteps(earlier) };
  });
  return { ...storedSpec(run, store), earlierRuns };
}

function storedSpec(run: StoredRun, store: SessionStore): Assignment["spec"] {
  const spec = store.spec(run);
  // A deploy may have added settings since the run was admitted.
  return { ...spec, config: configSchema(spec.task).parse(spec.config) };
}

/** Sending a request and losing it are what a crash loop does too, so neither counts. */
function progressOf(journal: Journal): number {
  return [...journal.entries()].filter(
    ({ record }) => record.kind !== "attempt" && !("failure" in record && record.failure.code === "interrupted"),
  ).length;
}
