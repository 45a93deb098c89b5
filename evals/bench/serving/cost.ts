import { bundleMeteredWorker, metered, type Reading } from "./meter.ts";
import { type BenchServer, withServer } from "./server.ts";
import { makeCalls, scripted } from "./workload.ts";

const CALLS = 10;
/** A database grows by whole pages, so one run would show nothing. */
const RUNS_TO_WEIGH = 200;
/** Dollars for a million of each, on Cloudflare's paid plan. */
const PRICES = { worker_request: 0.3, object_request: 0.15, row_written: 1, row_read: 0.001, gb_second: 12.5 };
const OBJECT_GB = 0.128;
const RUN_SECONDS = [2, 20];

export interface Cost {
  calls: number;
  per_run: Reading & { d1_bytes: number };
  /** Without CPU, logs and storage, and with no allowance taken off. */
  usd_per_million_runs: { run_seconds: number; rows: number; requests: number; duration: number; total: number }[];
}

/** Counts for one waiting request, in a new session of a tenant without quotas. The prices are worked out on paper. */
export async function benchCost(): Promise<Cost> {
  const per_run = await withServer(
    scripted(),
    async (server) => {
      // A tenant's first run also creates its program, and the day's row of usage.
      await makeCalls(server.client, CALLS);
      const reading = await metered(server, () => makeCalls(server.client, CALLS));
      return { ...reading, d1_bytes: await bytesInD1(server) };
    },
    { script: await bundleMeteredWorker() },
  );
  const rows =
    (per_run.d1_rows_written + per_run.object_rows_written) * PRICES.row_written +
    (per_run.d1_rows_read + per_run.object_rows_read) * PRICES.row_read;
  const requests = PRICES.worker_request + per_run.object_requests * PRICES.object_request;
  const usd_per_million_runs = RUN_SECONDS.map((run_seconds) => {
    const duration = run_seconds * OBJECT_GB * PRICES.gb_second;
    return { run_seconds, rows, requests, duration, total: rows + requests + duration };
  });
  return { calls: CALLS, per_run, usd_per_million_runs };
}

async function bytesInD1({ client, runtime }: BenchServer): Promise<number> {
  const db = await runtime.miniflare.getD1Database("DB");
  const size = async (): Promise<number> => (await db.prepare("select 1").run()).meta.size_after;
  const before = await size();
  for (let run = 0; run < RUNS_TO_WEIGH; run++) await makeCalls(client, CALLS);
  return ((await size()) - before) / RUNS_TO_WEIGH;
}
