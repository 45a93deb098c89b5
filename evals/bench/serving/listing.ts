import type { Database } from "../../../cli/server/migrate.ts";
import type { RunQuery } from "../../../client/index.ts";
import { bundleMeteredWorker, metered } from "./meter.ts";
import { type BenchServer, withServer } from "./server.ts";
import { makeCalls, median, msOf, scripted } from "./workload.ts";

const idAt = (index: number): string => `run_${index.toString(16).padStart(32, "0")}`;

/** The rows are all alike, so the later filters match none: the worst case for a scan. */
const QUERIES = {
  newest: {},
  "deep page": { cursor: idAt(100) },
  program: { program: "general" },
  user: { user: "nobody" },
  needs_review: { needs_review: true },
  "status=running": { status: "running" },
  "status=failed": { status: "failed" },
  verification: { verification: "proved" },
  version: { version: 2 },
  "program, status": { program: "general", status: "failed" },
  "status, verification": { status: "incomplete", verification: "proved" },
  // Every row matches these.
  "status=incomplete": { status: "incomplete" },
  "needs_review=false": { needs_review: false },
} satisfies Record<string, RunQuery>;

/** Whose runs the copies are. An evaluation's are left out of every list above. */
const COPIES = { traffic: {}, evaluation: { evaluation_id: "'eval_1'" } };

export interface Listing {
  copies: string;
  query: string;
  rows: number;
  ms: number;
  rows_read: number;
}

/** A page of runs, among more and more copies of one run's row. */
export async function benchListing(sizes = [10_000, 100_000], repeats = 15): Promise<Listing[]> {
  const script = await bundleMeteredWorker();
  const figures: Listing[] = [];
  for (const [copies, changes] of Object.entries(COPIES)) {
    const measure = async (server: BenchServer): Promise<void> => {
      const { id } = await makeCalls(server.client, 3);
      await server.client.programs.createVersion("general", { config: {} });
      const db = await server.runtime.miniflare.getD1Database("DB");
      for (const rows of sizes) {
        await copyUpTo(db, id, rows, changes);
        for (const [query, filter] of Object.entries(QUERIES)) {
          const list = (): Promise<unknown> => server.client.runs.page(filter);
          const times: number[] = [];
          for (let repeat = 0; repeat < 2 * repeats; repeat++) times.push(await msOf(list));
          const { d1_rows_read: rows_read } = await metered(server, list);
          figures.push({ copies, query, rows, ms: median(times.slice(repeats)), rows_read });
        }
      }
    };
    await withServer(scripted(), measure, { script });
  }
  return figures;
}

/** Copies a run until the table has `rows`. `changes` gives columns as SQL, in which `n` is the copy's number. */
export async function copyUpTo(db: Database, id: string, rows: number, changes: Record<string, string>): Promise<void> {
  const original = await db.prepare("select * from runs where id = ?").bind(id).first();
  const changed: Record<string, string> = { id: "printf('run_%032x', n)", ...changes };
  const columns = Object.keys(original ?? {}).map((name) => changed[name] ?? `"${name}"`);
  const numbers = "select count(*) from runs union all select n + 1 from numbers where n + 1 < ?";
  const copies = `insert into runs select ${columns} from numbers, (select * from runs where id = ?)`;
  await db.prepare(`with recursive numbers(n) as (${numbers}) ${copies}`).bind(rows, id).run();
}
