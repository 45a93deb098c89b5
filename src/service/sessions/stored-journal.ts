import type { EngineEvent } from "../../engine/domain/events.ts";
import type { Journal, JournalEntry } from "../../engine/runtime/journal.ts";

export type NumberedEvent = EngineEvent & { id: number };

/** Id 1 is `run.started`, which is not stored. */
const STARTED_EVENT_ID = 1;
/** A row may hold 2 MB, and a character can take three bytes. */
const ROW_CHARACTERS = 300_000;

interface Pending {
  json: string;
  event: EngineEvent["type"] | null;
}

/**
 * One run's journal in the session's SQLite. Rows are what the platform charges for, so all that happens between two
 * waits goes into one: usually a reply, its checks and events, and the next attempt.
 */
export class StoredJournal implements Journal {
  readonly #sql: SqlStorage;
  readonly #run: number;
  readonly #onEvent: () => void;
  #pending: Pending[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Of what was last stored. A run has one writer at a time. */
  #eventId: number | undefined;

  constructor(sql: SqlStorage, run: number, onEvent: () => void = () => {}) {
    this.#sql = sql;
    this.#run = run;
    this.#onEvent = onEvent;
  }

  entries(): JournalEntry[] {
    const stored = this.#sql
      .exec<{ entries: string }>("select entries from journal where run = ? order by position", this.#run)
      .toArray();
    return [...stored.map(({ entries }) => entries), asList(this.#pending)].flatMap(parseEntries);
  }

  append(entry: JournalEntry): void {
    const { record } = entry;
    const next = { json: JSON.stringify(entry), event: record.kind === "event" ? record.event.type : null };
    if (this.#pending.reduce((size, { json }) => size + json.length, next.json.length) > ROW_CHARACTERS) this.flush();
    // The object's output gate holds back the attempt's request until its row is durable.
    if (record.kind === "attempt") {
      this.#store([...this.#pending, next]);
      return;
    }
    this.#pending.push(next);
    // The run may now wait for another call. A write that fails here is tried again with the next, which reports it.
    this.#timer ??= setTimeout(() => this.tryToFlush(), 0);
  }

  flush(): void {
    if (this.#pending.length > 0) this.#store(this.#pending);
  }

  /** For when a fault has nowhere to go. What is lost is done again, as after a crash. */
  tryToFlush(): void {
    this.#stopTimer();
    try {
      this.flush();
    } catch {}
  }

  lastEventId(): number {
    const [last] = this.#sql.exec<{ event_id: number }>(
      "select event_id from journal where run = ? and event_id is not null order by position desc limit 1",
      this.#run,
    );
    return last?.event_id ?? STARTED_EVENT_ID;
  }

  eventsAfter(id: number): NumberedEvent[] {
    return this.#sql
      .exec<{ event_id: number; entries: string }>(
        "select event_id, entries from journal where run = ? and event_id > ? order by position",
        this.#run,
        id,
      )
      .toArray()
      .flatMap(({ event_id, entries }) => {
        const events = parseEntries(entries).flatMap(({ record }) => (record.kind === "event" ? record.event : []));
        return events.map((event, index) => ({ id: event_id - events.length + 1 + index, ...event }));
      })
      .filter((event) => event.id > id);
  }

  #store(entries: Pending[]): void {
    const events = entries.flatMap(({ event }) => event ?? []);
    const eventId = events.length > 0 ? (this.#eventId ?? this.lastEventId()) + events.length : null;
    const steps = events.filter((type) => type === "step.accepted").length;
    const insert = `insert into journal (run, position, event_id, steps, entries)
      values (?1, (select ifnull(max(position), 0) + 1 from journal where run = ?1), ?2, ?3, ?4)`;
    this.#sql.exec(insert, this.#run, eventId, steps, asList(entries));
    // Only now, so that an insert that fails leaves no gap.
    this.#pending = [];
    this.#stopTimer();
    if (eventId === null) return;
    this.#eventId = eventId;
    this.#onEvent();
  }

  #stopTimer(): void {
    if (this.#timer !== undefined) clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}

function asList(entries: readonly Pending[]): string {
  return `[${entries.map(({ json }) => json).join()}]`;
}

function parseEntries(json: string): JournalEntry[] {
  return JSON.parse(json) as JournalEntry[];
}
