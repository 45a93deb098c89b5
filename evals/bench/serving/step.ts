import { readFileSync } from "node:fs";
import type { ModelHandler } from "../../../test/support/model-server.ts";
import { withRuntime, withServer } from "./server.ts";
import { makeCalls, median, scripted } from "./workload.ts";

const CALLS = 30;
const WARM_UP_ROUNDS = 10;

export interface StepCost {
  durable_ms: number;
  bare_ms: number;
  ratio: number;
  /** A bare fetch after one insert: the least that any durable step can cost. */
  floor_ms: number;
  floor_ratio: number;
}

/** The time from one call to the next, at an instant model. Runs take turns with a bare repeat of their requests. */
export function benchStep(rounds = 20): Promise<StepCost> {
  const arrivals: number[] = [];
  const reply = scripted();
  const timed: ModelHandler = (request) => {
    arrivals.push(performance.now());
    return reply(request);
  };
  const meanGap = (): number => {
    const times = arrivals.splice(0);
    if (times.length !== CALLS) throw new Error(`The model got ${times.length} of ${CALLS} calls.`);
    return (Math.max(...times) - Math.min(...times)) / (CALLS - 1);
  };
  const bareWorker = readFileSync(new URL("bare-worker.js", import.meta.url), "utf8");
  return withServer(timed, ({ client, model }) =>
    withRuntime(bareWorker, {}, async ({ url }) => {
      const [durable, bare, floor]: [number[], number[], number[]] = [[], [], []];
      for (let round = 0; round < WARM_UP_ROUNDS + rounds; round++) {
        await makeCalls(client, CALLS);
        durable.push(meanGap());
        const bodies = model.requests.slice(-CALLS).map(({ body }) => JSON.stringify(body));
        for (const write of [false, true]) {
          const body = JSON.stringify({ url: `${model.url}/chat/completions`, bodies, write });
          await fetch(url, { method: "POST", body });
          (write ? floor : bare).push(meanGap());
        }
      }
      const warm = (gaps: number[]): number => median(gaps.slice(WARM_UP_ROUNDS));
      const [durable_ms, bare_ms, floor_ms] = [warm(durable), warm(bare), warm(floor)];
      return { durable_ms, bare_ms, ratio: durable_ms / bare_ms, floor_ms, floor_ratio: floor_ms / bare_ms };
    }),
  );
}
