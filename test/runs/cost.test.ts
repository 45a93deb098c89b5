import { expect, it } from "vitest";
import { bundleMeteredWorker, metered } from "../../evals/bench/serving/meter.ts";
import { type BenchServer, withServer } from "../../evals/bench/serving/server.ts";
import { makeCalls, runOf, scripted } from "../../evals/bench/serving/workload.ts";

it("asks D1 three times for a run, and writes one row for each further call", async () => {
  const compare = async (server: BenchServer): Promise<void> => {
    await makeCalls(server.client, 1);
    const short = await metered(server, () => makeCalls(server.client, 4));
    const long = await metered(server, () => makeCalls(server.client, 10));
    expect([short.d1_queries, long.d1_queries]).toEqual([3, 3]);
    expect(long.object_rows_written - short.object_rows_written).toBe(6);
  };
  await withServer(scripted(), compare, { script: await bundleMeteredWorker() });
});

it("reads rows in proportion to a session's length, and not to its square", async () => {
  const compare = async (server: BenchServer): Promise<void> => {
    const { session_id } = await server.client.runs.create(runOf(4));
    const read: number[] = [];
    for (let earlier = 1; earlier <= 20; earlier++) {
      const cost = await metered(server, () => server.client.runs.create({ ...runOf(4), session_id }));
      if (earlier % 10 === 0) read.push(cost.object_rows_read);
    }
    const [afterTen = 0, afterTwenty = 0] = read;
    expect(afterTwenty / afterTen).toBeLessThan(2.1);
  };
  await withServer(scripted(), compare, { script: await bundleMeteredWorker() });
});
