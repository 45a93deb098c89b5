import { setTimeout as sleep } from "node:timers/promises";
import { simulated } from "../../../test/runs/models.ts";
import { wordProblems } from "../../generators/index.ts";
import { withServer } from "./server.ts";
import { median, msOf } from "./workload.ts";

const CALL_MS = 200;
const WARM_UP_RUNS = 30;

export interface Agreement {
  runs: number;
  run_ms: number;
  /** The first chain's request, sent straight to the model. */
  call_ms: number;
  ratio: number;
}

/** One run at a time, from request to response. Runs take turns with a bare call. */
export function benchAgreement(runs = 20): Promise<Agreement> {
  const reply = simulated();
  let latency = 0;
  return withServer(
    async (request) => (await Promise.all([sleep(latency), reply(request)]))[1],
    async ({ client, model }) => {
      await client.programs.create({ name: "solutions", task: "general" });
      const [ofRuns, ofCalls]: [number[], number[]] = [[], []];
      const problems = wordProblems({ count: WARM_UP_RUNS + runs, level: "medium" });
      for (const [index, { problem }] of problems.entries()) {
        latency = index < WARM_UP_RUNS ? 0 : CALL_MS;
        const solve = async (): Promise<void> => {
          const { evidence, usage } = await client.runs.create({ program: "solutions", strategy: "cr", problem });
          if (evidence.class !== "two_kinds_agree" || usage.calls !== 2)
            throw new Error("The first two did not agree.");
        };
        ofRuns.push(await msOf(solve));
        const body = JSON.stringify(model.requests.at(-2)?.body);
        const call = async (): Promise<string> =>
          (await fetch(`${model.url}/chat/completions`, { method: "POST", body })).text();
        ofCalls.push(await msOf(call));
      }
      const [run_ms, call_ms] = [median(ofRuns.slice(WARM_UP_RUNS)), median(ofCalls.slice(WARM_UP_RUNS))];
      return { runs, run_ms, call_ms, ratio: run_ms / call_ms };
    },
  );
}
