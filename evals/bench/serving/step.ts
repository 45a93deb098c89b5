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
      const [durable, bare]: [number[], number[]] = [[], []];
      for (let round = 0; round < WARM_UP_ROUNDS + rounds; round++) {
        await makeCalls(client, CALLS);
        durable.push(meanGap());
        const bodies = model.requests.slice(-CALLS).map(({ body }) => JSON.stringify(body));
        await fetch(url, { method: "POST", body: JSON.stringify({ url: `${model.url}/chat/completions`, bodies }) });
        bare.push(meanGap());
      }
      const [durable_ms, bare_ms] = [median(durable.slice(-rounds)), median(bare.slice(-rounds))];
      return { durable_ms, bare_ms, ratio: durable_ms / bare_ms };
    }),
  );
}
