import { withServer } from "./server.ts";
import { atOnce, runOf, scripted } from "./workload.ts";

const CALLS = 3;

export interface Crowd {
  runs: number;
  /** Sent, less those that came back with all their calls and are finished in D1. */
  lost: number;
  rows_in_d1: number;
  runs_in_usage: number;
  calls_in_usage: number;
  calls_at_model: number;
  seconds: number;
}

/** The model answers nothing until every run has called it, so all are under way together. */
export function benchCrowd(runs = 500): Promise<Crowd> {
  const everyone = Promise.withResolvers<void>();
  const reply = scripted();
  return withServer(
    async (request) => {
      if (request.index + 1 >= runs) everyone.resolve();
      await everyone.promise;
      return reply(request);
    },
    async ({ client, runtime, model }) => {
      const start = performance.now();
      const results = await atOnce(runs, () => client.runs.create(runOf(CALLS)).catch(() => everyone.resolve()));
      const seconds = (performance.now() - start) / 1_000;
      const db = await runtime.miniflare.getD1Database("DB");
      const count = async (query: string): Promise<number> => Number(await db.prepare(query).first("count"));
      const finished = new Set((await db.prepare("select id from runs where status != 'running'").raw()).flat());
      return {
        runs,
        lost: runs - results.filter((run) => run?.usage.calls === CALLS && finished.has(run.id)).length,
        rows_in_d1: await count("select count(*) as count from runs"),
        runs_in_usage: await count("select sum(runs) as count from usage_days"),
        calls_in_usage: await count("select sum(calls) as count from usage_days"),
        calls_at_model: model.requests.length,
        seconds,
      };
    },
  );
}
