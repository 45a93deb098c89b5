import { expect, it } from "vitest";
import type { Database } from "../../cli/server/migrate.ts";
import type { RunQuery } from "../../client/index.ts";
import { copyUpTo } from "../../evals/bench/serving/listing.ts";
import { bundleMeteredWorker, metered } from "../../evals/bench/serving/meter.ts";
import { type BenchServer, withServer } from "../../evals/bench/serving/server.ts";
import { makeCalls, scripted } from "../../evals/bench/serving/workload.ts";

const script = await bundleMeteredWorker();
const PAGE = 5;
/** A page of `PAGE` takes about 24 seeks for each version. A scan of the table, or of one value of a column, reads more. */
const FEW = 300;

/** For each filter, a value that many rows have and one that none has. */
const FILTERS: RunQuery[][] = [
  [{ program: "general" }, { program: "logic" }],
  [{ version: 1 }, { version: 3 }],
  [{ status: "completed" }, { status: "failed" }],
  [{ verification: "none" }, { verification: "proved" }],
  [{ needs_review: false }, { needs_review: true }],
];
const SINGLES = FILTERS.flat();
const PAIRS = FILTERS.flatMap((own, index) =>
  own.flatMap((first) => FILTERS.slice(index + 1).flatMap((other) => other.map((second) => ({ ...first, ...second })))),
);
const QUERIES = [{}, { status: "running" } as const, { user: "nobody" }, ...SINGLES, ...PAIRS];

const MIXED = {
  program: "iif(n % 2, 'general', 'math')",
  version: "1 + (n % 3 = 0)",
  status: "iif(n in (150, 395), 'running', iif(n % 5, 'completed', 'incomplete'))",
  verification: "iif(n % 7, 'none', 'judged')",
  needs_review: "0",
};

/** Works among 4,000 runs, of which all but the oldest 400 are as `changes` says. */
function amongRuns(
  changes: Record<string, string>,
  work: (server: BenchServer, db: Database) => Promise<void>,
): Promise<void> {
  const fillAndWork = async (server: BenchServer): Promise<void> => {
    const { id } = await makeCalls(server.client, 1);
    for (const name of ["general", "general", "math"]) await server.client.programs.createVersion(name, { config: {} });
    await server.client.programs.get("logic");
    const db = await server.runtime.miniflare.getD1Database("DB");
    await copyUpTo(db, id, 400, MIXED);
    await copyUpTo(db, id, 4_000, { ...MIXED, ...changes });
    await work(server, db);
  };
  return withServer(scripted(), fillAndWork, script);
}

async function rowsRead(server: BenchServer, work: () => Promise<unknown>): Promise<number> {
  return (await metered(server, work)).d1_rows_read;
}

async function byScan(db: Database, query: RunQuery): Promise<unknown[]> {
  const conditions = ["evaluation_id is null", ...Object.keys(query).map((column) => `${column} = ?`)].join(" and ");
  const scan = db.prepare(`select id from runs not indexed where ${conditions} order by +id desc limit ${PAGE}`);
  return (await scan.bind(...Object.values(query)).raw()).flat();
}

it.each([
  ["an evaluation's", { evaluation_id: "'eval_1'", needs_review: "1", status: "'failed'" }],
  ["its own, waiting for review", { needs_review: "1" }],
])("lists the right runs from a few rows, where most are %s", async (_, changes) => {
  await amongRuns(changes, async (server, db) => {
    for (const query of QUERIES) {
      let ids: string[] = [];
      const read = await rowsRead(server, async () => {
        ids = (await server.client.runs.page({ ...query, limit: PAGE })).data.map(({ id }) => id);
      });
      expect(ids, JSON.stringify(query)).toEqual(await byScan(db, query));
      expect(read, JSON.stringify(query)).toBeLessThan(FEW);
    }
  });
});

it("seeks to the cursor, whichever side of created_before it is", async () => {
  const bounds = [
    { created_before: "9999-01-01", cursor: `run_${"20".padStart(32, "0")}` },
    { created_before: "1970-01-01", cursor: `run_${"f".repeat(32)}` },
  ];
  await amongRuns({}, async (server) => {
    for (const query of bounds) {
      expect(await rowsRead(server, () => server.client.runs.page({ ...query, limit: PAGE }))).toBeLessThan(FEW);
    }
  });
});

it("reads few rows for a run under a quota, and for its deletion", async () => {
  await amongRuns({ evaluation_id: "'eval_1'" }, async (server, db) => {
    const { client } = server;
    await db.prepare("update tenants set quotas = json_set(quotas, '$.concurrent_runs', 9)").run();
    const runAndDelete = async (): Promise<unknown> => client.sessions.delete((await makeCalls(client, 1)).session_id);
    expect(await rowsRead(server, runAndDelete)).toBeLessThan(FEW);
  });
});
