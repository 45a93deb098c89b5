import type { Reply } from "../domain/model.ts";
import { Call, type CallEnvironment, type CallSpec } from "./call.ts";
import { type JournalEntry, Replay } from "./journal.ts";
import { Ledger } from "./ledger.ts";

export interface StandaloneOptions extends Pick<CallEnvironment, "limits" | "timeoutMs" | "clock" | "warn"> {
  /** Sees each attempt and its result. */
  observe(entry: JournalEntry): void;
}

/** Makes one call outside any run, with a run's prompt, caps and retries. Throws `RunError`, or `Halt` at a limit. */
export function callStandalone(
  spec: Omit<CallSpec, "key">,
  { observe, ...options }: StandaloneOptions,
): Promise<Reply> {
  const ledger = new Ledger();
  const environment: CallEnvironment = {
    ...options,
    ledger,
    replay: new Replay({ entries: () => [], append: observe }, (entry) => ledger.observe(entry)),
    deadline: options.clock.now() + options.limits.max_seconds * 1000,
    suspendAt: Number.POSITIVE_INFINITY,
    cancelled: new AbortController().signal,
  };
  return new Call(environment, { ...spec, key: spec.role.name }).reply();
}
