import { quantile } from "../../../src/stats/quantile.ts";
import { withServer } from "./server.ts";
import { atOnce, makeCalls, median, msOf, scripted } from "./workload.ts";

const CALLS = 10;
const CALL_MS = 200;
const ROUNDS = 3;

export interface Latency {
  at_once: number;
  runs: number;
  median_ms: number;
  p95_ms: number | null;
  /** The median over the model's own time. */
  ratio: number;
}

/** From request to response at the client. Each client makes its runs one after another, and all start together. */
export function benchLatency(crowds = [1, 10, 50]): Promise<Latency[]> {
  let model = scripted();
  return withServer(
    (request) => model(request),
    async ({ client }) => {
      for (let round = 0; round < ROUNDS; round++) await atOnce(10, () => makeCalls(client, CALLS));
      model = scripted(CALL_MS);
      const figures: Latency[] = [];
      for (const at_once of crowds) {
        const times: number[] = [];
        await atOnce(at_once, async () => {
          for (let round = 0; round < ROUNDS; round++) times.push(await msOf(() => makeCalls(client, CALLS)));
        });
        const [median_ms, p95_ms] = [median(times), quantile(times, 0.95)];
        figures.push({ at_once, runs: times.length, median_ms, p95_ms, ratio: median_ms / (CALLS * CALL_MS) });
      }
      return figures;
    },
  );
}
