import { setTimeout as sleep } from "node:timers/promises";
import type { CairnClient, NewRun, Run } from "../../../client/index.ts";
import { quantile } from "../../../src/stats/quantile.ts";
import { endless, QUESTION } from "../../../test/runs/models.ts";
import type { ModelHandler } from "../../../test/support/model-server.ts";

/** Keeps `cr` going, one call after another: Proposer, Verifier, Reporter. Only a limit ends a run. */
export function scripted(latencyMs = 0): ModelHandler {
  const reply = endless();
  return latencyMs === 0 ? reply : async (request) => (await Promise.all([reply(request), sleep(latencyMs)]))[0];
}

export function runOf(calls: number): NewRun {
  const limits = { max_calls: calls, max_iterations: 100, max_tokens: 10_000_000 };
  return { problem: QUESTION.problem, strategy: "cr", limits };
}

export async function makeCalls(client: CairnClient, calls: number): Promise<Run> {
  const run = await client.runs.create(runOf(calls));
  if (run.usage.calls !== calls) throw new Error(`A run of ${calls} calls made ${run.usage.calls}: ${run.stop_reason}`);
  return run;
}

export function atOnce<Result>(count: number, work: () => Promise<Result>): Promise<Result[]> {
  return Promise.all(Array.from({ length: count }, work));
}

export async function msOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function median(values: number[]): number {
  return quantile(values, 0.5) ?? Number.NaN;
}
