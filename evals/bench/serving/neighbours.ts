import { setTimeout as sleep } from "node:timers/promises";
import { CairnClient } from "../../../client/index.ts";
import { quantile } from "../../../src/stats/quantile.ts";
import { endlessRun, writesEndlessPrograms } from "./endless-programs.ts";
import { LARGE_FILES } from "./large-files.ts";
import { withServer } from "./server.ts";
import { atOnce, makeCalls, msOf, scripted } from "./workload.ts";

const EVERY_MS = 200;
const QUIET_MS = 5_000;
const ENDLESS_RUNS = 6;
const MAX_SECONDS = 15;

export interface Beside {
  load: string;
  seconds: number;
  /** Of each kind. */
  requests: number;
  /** At the 95th percentile, less the same with no load. */
  read_more_ms: number;
  run_more_ms: number;
  slowest_ms: number;
}

/** What one tenant's heavy work adds to another's small requests: listing its programs, and a run of one call. */
export function benchNeighbours(): Promise<Beside[]> {
  return withServer(writesEndlessPrograms(scripted()), async ({ client, admin, runtime }) => {
    const other = new CairnClient({
      url: runtime.url,
      apiKey: (await admin.tenants.create({ name: "other" })).api_key,
    });
    const small = [() => other.programs.list(), () => other.runs.create({ problem: "Who?", strategy: "cot" })];
    await makeCalls(client, 10);
    await timesDuring(sleep(QUIET_MS), small);
    const quiet = (await timesDuring(sleep(QUIET_MS), small)).map(p95);

    const figures: Beside[] = [];
    const measure = async (load: string, work: () => Promise<unknown>): Promise<void> => {
      const working = msOf(work);
      const times = await timesDuring(working, small);
      const [read_more_ms = 0, run_more_ms = 0] = times.map((each, kind) => p95(each) - (quiet[kind] ?? 0));
      const [seconds, requests] = [(await working) / 1_000, times[0]?.length ?? 0];
      figures.push({ load, seconds, requests, read_more_ms, run_more_ms, slowest_ms: Math.max(...times.flat()) });
    };
    await measure(`${ENDLESS_RUNS} runs of endless programs, with max_seconds ${MAX_SECONDS}`, async () => {
      const runs = await atOnce(ENDLESS_RUNS, () => client.runs.create(endlessRun(MAX_SECONDS)));
      const early = runs.find(({ stop_reason }) => stop_reason !== "max_seconds");
      if (early) throw new Error(`A run of endless programs ended as ${early.stop_reason}.`);
    });
    for (const format of ["csv", "json", "jsonl", "xlsx"] as const) {
      const file = LARGE_FILES[format]();
      await measure(`importing ${format}`, () => client.datasets.import({ name: format, task: "math" }, file));
    }
    return figures;
  });
}

/** Requests leave on a timer. If each waited for the last, a stall would count as one slow request. */
async function timesDuring(work: Promise<unknown>, requests: (() => Promise<unknown>)[]): Promise<number[][]> {
  const times = requests.map((): Promise<number>[] => []);
  const ended = work.then(() => true);
  do for (const [kind, send] of requests.entries()) times[kind]?.push(msOf(send));
  while (!(await Promise.race([ended, sleep(EVERY_MS)])));
  return Promise.all(times.map((each) => Promise.all(each)));
}

function p95(times: number[]): number {
  return quantile(times, 0.95) ?? Number.NaN;
}
