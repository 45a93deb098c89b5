import { type Step, stepSchema } from "../../engine/domain/graph.ts";
import type { RunResult } from "../../engine/result.ts";
import type { RunSpec } from "../../engine/run.ts";
import type { TraceOrigin } from "../traces/origin.ts";
import { createSchema, openSchema } from "./storage-schema.ts";
import { StoredJournal } from "./stored-journal.ts";

/** A run as it is handed to its session. */
export interface Assignment {
  id: string;
  tenantId: string;
  sessionId: string;
  spec: Omit<RunSpec, "earlierRuns"> & { trace?: TraceOrigin | undefined };
}

export type StoredRun = {
  number: number;
  id: string;
  tenant_id: string;
  session_id: string;
  cancelled: number;
  finished_at: number | null;
};

const RUN_COLUMNS = "number, id, tenant_id, session_id, cancelled, finished_at";

/** The queries on a session's own storage. */
export class SessionStore {
  readonly #storage: DurableObjectStorage;
  readonly #sql: SqlStorage;
  #hasSchema: boolean;
  /** The run that this object added, and has not yet started. Its row counts that first start already. */
  #fresh: string | null = null;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
    this.#sql = storage.sql;
    this.#hasSchema = openSchema(storage);
  }

  add({ id, tenantId, sessionId, spec }: Assignment): void {
    if (!this.#hasSchema) createSchema(this.#storage);
    this.#hasSchema = true;
    const values = [id, tenantId, sessionId, JSON.stringify(spec)];
    const insert = "insert into runs (id, tenant_id, session_id, spec, fruitless_starts) values (?, ?, ?, ?, 1)";
    this.#sql.exec(insert, ...values);
    this.#fresh = id;
  }

  async erase(): Promise<void> {
    await this.#storage.deleteAlarm();
    this.#hasSchema = false;
    await this.#storage.deleteAll();
  }

  runs(): StoredRun[] {
    return this.#runsWhere("true");
  }

  find(id: string): StoredRun | undefined {
    return this.#runsWhere("id = ?", id)[0];
  }

  /** Only the latest run can be unfinished. */
  active(): StoredRun | undefined {
    return this.#runsWhere("number = (select max(number) from runs) and finished_at is null")[0];
  }

  awaitingSummary(): StoredRun[] {
    return this.#runsWhere("finished_at is not null and not summarized");
  }

  spec(run: StoredRun): Assignment["spec"] {
    return this.#json("spec", run) as Assignment["spec"];
  }

  result(run: StoredRun): RunResult | null {
    return this.#json("result", run) as RunResult | null;
  }

  journal(run: StoredRun, onEvent?: () => void): StoredJournal {
    return new StoredJournal(this.#sql, run.number, onEvent);
  }

  /** The runs before `run` that accepted a step. */
  runsWithStepsBefore(run: StoredRun): StoredRun[] {
    return this.#runsWhere("number in (select run from journal where steps > 0 and run < ?)", run.number);
  }

  acceptedSteps(run: StoredRun): Step[] {
    const events = this.journal(run).eventsAfter(0);
    return events.flatMap(({ type, data }) => (type === "step.accepted" ? stepSchema.parse(data) : []));
  }

  stepCount(): number {
    if (!this.#hasSchema) return 0;
    return this.#sql.exec<{ steps: number }>("select total(steps) as steps from journal").one().steps;
  }

  /** Notes that the run starts, and returns how many starts in a row have found it no further on. */
  async countStart(run: StoredRun, progress: number): Promise<number> {
    const isCounted = this.#fresh === run.id;
    this.#fresh = null;
    if (isCounted) return 1;
    const { fruitless_starts } = this.#sql
      .exec<{ fruitless_starts: number }>(
        `update runs set fruitless_starts = iif(progress = ?1, fruitless_starts + 1, 1), progress = ?1
         where number = ?2 returning fruitless_starts`,
        progress,
        run.number,
      )
      .one();
    // The count must outlive the crash that it is there to notice.
    await this.#storage.sync();
    return fruitless_starts;
  }

  /** A run that yields by itself has not crashed. */
  markSuspended(run: StoredRun): void {
    this.#sql.exec("update runs set fruitless_starts = 0 where number = ?", run.number);
  }

  markCancelled(run: StoredRun): void {
    this.#sql.exec("update runs set cancelled = 1 where number = ?", run.number);
  }

  markSummarized(run: StoredRun): void {
    this.#sql.exec("update runs set summarized = 1 where number = ?", run.number);
  }

  finish(run: StoredRun, result: RunResult): void {
    const json = JSON.stringify(result);
    this.#sql.exec("update runs set result = ?, finished_at = ? where number = ?", json, Date.now(), run.number);
  }

  #json(column: "spec" | "result", run: StoredRun): unknown {
    const row = this.#sql.exec<{ json: string | null }>(
      `select ${column} as json from runs where number = ?`,
      run.number,
    );
    return JSON.parse(row.one().json ?? "null");
  }

  #runsWhere(condition: string, ...values: SqlStorageValue[]): StoredRun[] {
    if (!this.#hasSchema) return [];
    const query = `select ${RUN_COLUMNS} from runs where ${condition} order by number`;
    return this.#sql.exec<StoredRun>(query, ...values).toArray();
  }
}
