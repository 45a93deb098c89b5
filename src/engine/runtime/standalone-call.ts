import { Halt, type HaltReason, RunError, type RunErrorCode } from "../domain/errors.ts";
import type { Reply } from "../domain/model.ts";
import { Call, type CallEnvironment, type CallSpec } from "./call.ts";
import { type JournalEntry, Replay } from "./journal.ts";
import { Ledger } from "./ledger.ts";

export interface StandaloneOptions extends Pick<CallEnvironment, "limits" | "timeoutMs" | "clock" | "warn"> {
  /** Sees each attempt and its result. */
  observe(entry: JournalEntry): void;
  cancelled?: AbortSignal | undefined;
}

/** Makes one call outside any run, with a run's prompt, caps and retries. Throws `RunError`, or `Halt` at a limit. */
export function callStandalone(
  spec: Omit<CallSpec, "key">,
  { observe, cancelled = new AbortController().signal, ...options }: StandaloneOptions,
): Promise<Reply> {
  const ledger = new Ledger();
  const environment: CallEnvironment = {
    ...options,
    ledger,
    replay: new Replay({ entries: () => [], append: observe }, (entry) => ledger.observe(entry)),
    deadline: options.clock.now() + options.limits.max_seconds * 1000,
    suspendAt: Number.POSITIVE_INFINITY,
    cancelled,
  };
  return new Call(environment, { ...spec, key: spec.role.name }).reply();
}

export type CallOutcome = { reply: Reply } | { error: { code: RunErrorCode | HaltReason; message: string } };

/** A call's reply, or why there is none. */
export async function outcomeOf(call: () => Promise<Reply>): Promise<CallOutcome> {
  try {
    return { reply: await call() };
  } catch (error) {
    if (error instanceof RunError) return { error: { code: error.code, message: error.message } };
    if (!(error instanceof Halt)) throw error;
    return { error: { code: error.reason, message: `No reply came within the limit ${error.reason}.` } };
  }
}
