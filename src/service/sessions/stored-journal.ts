import type { EngineEvent } from "../../engine/domain/events.ts";
import type { Journal, JournalEntry, JournalRecord } from "../../engine/runtime/journal.ts";

export type NumberedEvent = EngineEvent & { id: number };

/** Id 1 is `run.started`, which needs no row. */
const STARTED_EVENT_ID = 1;

/** One run's journal in the session's SQLite. Events have a table of their own, so that followers read only them. */
export class StoredJournal implements Journal {
  readonly #sql: SqlStorage;
  readonly #run: number;
  readonly #onEvent: () => void;
  /** Of what was last appended. A run has one writer at a time. */
  #position: number | undefined;
  #eventId: number | undefined;

  constructor(sql: SqlStorage, run: number, onEvent: () => void = () => {}) {
    this.#sql = sql;
    this.#run = run;
    this.#onEvent = onEvent;
  }

  entries(): JournalEntry[] {
    const rows = this.#sql.exec<{ key: string; hash: string; record: string }>(
      `select position, key, hash, record from journal where run = ?1
       union all select position, key, hash, record from events where run = ?1 order by position`,
      this.#run,
    );
    const entries = rows.toArray().map(({ key, hash, record }) => ({ key, hash, record: parseRecord(record) }));
    this.#position = entries.length;
    return entries;
  }

  // The object's output gate holds back every later request until these writes are durable.
  append({ key, hash, record }: JournalEntry): void {
    // The counts move only after the insert, so that one that fails leaves no gap.
    const position = (this.#position ?? this.entries().length) + 1;
    const values = [this.#run, position, key, hash, JSON.stringify(record)];
    if (record.kind !== "event") {
      this.#sql.exec("insert into journal (run, position, key, hash, record) values (?, ?, ?, ?, ?)", ...values);
      this.#position = position;
      return;
    }
    const id = (this.#eventId ?? this.lastEventId()) + 1;
    this.#sql.exec(
      "insert into events (run, position, key, hash, record, id, type) values (?, ?, ?, ?, ?, ?, ?)",
      ...values,
      id,
      record.event.type,
    );
    [this.#position, this.#eventId] = [position, id];
    this.#onEvent();
  }

  lastEventId(): number {
    const last = this.#sql.exec<{ id: number | null }>("select max(id) as id from events where run = ?", this.#run);
    return last.one().id ?? STARTED_EVENT_ID;
  }

  eventsAfter(id: number): NumberedEvent[] {
    return this.#sql
      .exec<{ id: number; record: string }>(
        "select id, record from events where run = ? and id > ? order by id",
        this.#run,
        id,
      )
      .toArray()
      .flatMap((row) => {
        const record = parseRecord(row.record);
        return record.kind === "event" ? [{ id: row.id, ...record.event }] : [];
      });
  }
}

function parseRecord(json: string): JournalRecord {
  return JSON.parse(json) as JournalRecord;
}
