import { endless } from "../../../test/runs/models.ts";
import { bundleMeteredWorker, metered } from "./meter.ts";
import { withServer } from "./server.ts";
import { makeCalls, median, msOf } from "./workload.ts";

/** A run has at most 100 iterations, so each brings two steps: a Proposer's call, two Verifiers' and a Reporter's. */
const CALLS_A_STEP = 2;
const twoAtATime = endless(({ index }) => [`Fact number ${index}.`, `Finding number ${index}.`]);

export interface Growth {
  steps: number;
  ms: number;
  /** Of the session's database. */
  bytes: number;
  rows_written: number;
  prompt_bytes: number;
}

/** Runs that accept this many steps, with an instant model. */
export async function benchGrowth(sizes = [20, 100, 200], repeats = 3): Promise<Growth[]> {
  return withServer(
    twoAtATime,
    async (server) => {
      await makeCalls(server.client, Math.max(...sizes) * CALLS_A_STEP);
      const figures: Growth[] = [];
      for (const steps of sizes) {
        const figure = { steps, ms: 0, bytes: 0, rows_written: 0, prompt_bytes: 0 };
        const times: number[] = [];
        const solve = async (): Promise<void> => {
          const sent = server.model.requests.length;
          const run = await makeCalls(server.client, steps * CALLS_A_STEP);
          if (run.steps.length !== steps) throw new Error(`A run of ${steps} steps accepted ${run.steps.length}.`);
          const prompts = server.model.requests.slice(sent).flatMap(({ body }) => body.messages);
          figure.prompt_bytes = prompts.reduce((sum, { content }) => sum + content.length, 0);
        };
        for (let repeat = 0; repeat < repeats; repeat++) {
          const reading = await metered(server, async () => times.push(await msOf(solve)));
          [figure.bytes, figure.rows_written] = [reading.object_bytes, reading.object_rows_written];
        }
        figures.push({ ...figure, ms: median(times) });
      }
      return figures;
    },
    { script: await bundleMeteredWorker() },
  );
}
