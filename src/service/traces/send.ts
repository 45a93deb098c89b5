import { readModelConfigs } from "../../models/config.ts";
import type { Env } from "../common/env.ts";
import { log, logError } from "../common/log.ts";
import { encodeTrace } from "./encode.ts";
import { readTraceSettings, TraceConfigError, type TraceSettings } from "./settings.ts";
import type { TracedRun } from "./trace.ts";

const TIMEOUT_MS = 10_000;
const RETRY_WAITS_MS = [1_000, 4_000];
/** The statuses that OTLP says to retry, and a lost connection. A collector that hangs has had its time. */
const MAY_PASS: readonly Fault[] = [429, 502, 503, 504, "unreachable"];

type Fault = number | "unreachable" | "timeout";

/**
 * Sends a session's traces one at a time. A Worker may wait on only six connections, so a collector that hangs could
 * otherwise hold back the model calls of the session's next run.
 */
export class TraceQueue {
  #last: Promise<void> = Promise.resolve();

  /** Never rejects. `read` is called at the run's turn, and gives null for one that is not traced or is gone. */
  add(env: Env, runId: string, read: () => TracedRun | null): Promise<void> {
    this.#last = this.#last.then(() =>
      send(env, read).catch((error) => {
        if (error instanceof TraceConfigError) log("trace.dropped", { run_id: runId, cause: error.message });
        else logError("trace.failed", error, { run_id: runId });
      }),
    );
    return this.#last;
  }
}

async function send(env: Env, read: () => TracedRun | null): Promise<void> {
  const settings = readTraceSettings(env);
  const run = settings && read();
  if (!settings || !run) return;
  for (const body of encodeTrace(run, readModelConfigs(env), settings)) {
    let fault = await post(settings, body);
    for (const wait of RETRY_WAITS_MS) {
      if (fault === null || !MAY_PASS.includes(fault)) break;
      await scheduler.wait(wait);
      fault = await post(settings, body);
    }
    if (fault !== null) return log("trace.dropped", { run_id: run.id, cause: fault });
  }
}

async function post(settings: TraceSettings, body: Uint8Array): Promise<Fault | null> {
  const headers = new Headers(settings.headers);
  headers.set("Content-Type", "application/x-protobuf");
  const timeout = new AbortController();
  // A timer that is left running would keep the session's object awake.
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  try {
    // A redirect would carry the collector's key to another host.
    const response = await fetch(settings.url, {
      method: "POST",
      headers,
      body,
      redirect: "manual",
      signal: timeout.signal,
    });
    await response.body?.cancel();
    return response.ok ? null : response.status;
  } catch {
    return timeout.signal.aborted ? "timeout" : "unreachable";
  } finally {
    clearTimeout(timer);
  }
}
