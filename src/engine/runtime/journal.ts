import { type HaltReason, RunError } from "../domain/errors.ts";
import type { EngineEvent } from "../domain/events.ts";
import type { Failure, Message, Reply } from "../domain/model.ts";

export interface Charge {
  input_tokens: number;
  output_tokens: number;
  cost_usd: number | null;
  estimated: boolean;
}

/** Written before a request is sent, with its worst case reserved. */
export interface AttemptRecord {
  kind: "attempt";
  role: string;
  model: string;
  messages: Message[];
  shortened: boolean;
  reserved: Charge;
  at: number;
}

export type ResultRecord = { kind: "result"; charge: Charge; at: number; overran: boolean } & (
  | { reply: Reply }
  | { failure: Failure }
);

export type JournalRecord =
  | AttemptRecord
  | ResultRecord
  | { kind: "halt"; reason: HaltReason }
  | { kind: "check"; result: unknown; sandbox_steps?: number }
  | { kind: "event"; event: EngineEvent };

export interface JournalEntry {
  /** A path such as `cr/iteration7/c2/verify`. A call's attempts add `#1`, `#2`…, and their results `#1:result`. */
  key: string;
  /** A hash of what was asked. A replay that asks something else under this key fails. */
  hash: string;
  record: JournalRecord;
}

/** One run's effects, in the order they happened. Entries are never changed. */
export interface Journal {
  entries(): Iterable<JournalEntry>;
  /** An attempt, and all before it, must be durable before its request leaves. */
  append(entry: JournalEntry): void;
}

export const attemptKey = (call: string, attempt: number): string => `${call}#${attempt}`;
export const resultKey = (attempt: string): string => `${attempt}:result`;
export const attemptOfResult = (result: string): string => result.replace(/:result$/, "");
export const effectOf = (key: string): string => key.replace(/#.*$/, "");

/** Reads a journal back to a strategy that starts again, and notices when the strategy takes another path. */
export class Replay {
  readonly #journal: Journal;
  readonly #entries = new Map<string, JournalEntry>();
  readonly #unvisited = new Set<string>();
  readonly #observe: (entry: JournalEntry) => void;
  #fault: { error: unknown } | undefined;

  constructor(journal: Journal, observe: (entry: JournalEntry) => void) {
    this.#journal = journal;
    this.#observe = observe;
    for (const entry of journal.entries()) {
      this.#entries.set(entry.key, entry);
      this.#unvisited.add(effectOf(entry.key));
      observe(entry);
    }
  }

  /**
   * Marks an effect as reached. Effects begin in a fixed order, so a new one before the last recorded one is an error.
   */
  begin(effect: string): void {
    if (!this.#unvisited.delete(effect)) this.assertExhausted();
  }

  assertExhausted(): void {
    for (const skipped of this.#unvisited) throw engineChanged(skipped);
  }

  read(key: string, hash: string): JournalRecord | undefined {
    const entry = this.#entries.get(key);
    if (entry && entry.hash !== hash) throw engineChanged(key);
    return entry?.record;
  }

  /** Once a write has failed, a later effect would leave a gap that no replay gets past. Replies are still kept. */
  write(entry: JournalEntry): void {
    if (this.#fault && entry.record.kind !== "result") throw this.#fault.error;
    try {
      this.#journal.append(entry);
    } catch (error) {
      this.#fault ??= { error };
      throw error;
    }
    this.#observe(entry);
  }
}

function engineChanged(key: string): RunError {
  return new RunError(
    "engine_changed",
    `A deploy changed what this run asks at ${key}, so it cannot go on. Its steps are kept; start the run again.`,
  );
}
