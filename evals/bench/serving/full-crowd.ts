import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { CairnClient } from "../../../client/index.ts";
import { simulated } from "../../../test/runs/models.ts";
import { wordProblems } from "../../generators/index.ts";
import { withServer } from "./server.ts";
import { msOf } from "./workload.ts";

const PROGRAM = "solutions";
const DELIVERY_PATIENCE_MS = 120_000;

export interface FullCrowd {
  runs: number;
  /** Right, `checked` and passed by the calibration. */
  passed: number;
  /** Different `webhook-id`s. */
  delivered: number;
  seconds: number;
  /** From the last response to the last delivery. */
  delivery_seconds: number;
}

/** The model answers nothing until every run has sent both of its calls. */
export async function benchFullCrowd(runs = 500): Promise<FullCrowd> {
  const delivered = new Set<unknown>();
  const receiver = createServer((request, response) => {
    delivered.add(request.headers["webhook-id"]);
    request.resume().on("end", () => response.end());
  });
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(receiver.address() as AddressInfo).port}`;
  const [everyone, reply] = [Promise.withResolvers<void>(), simulated()];
  let awaited: number | undefined;
  return withServer(
    async (request) => {
      if (awaited !== undefined && --awaited <= 0) everyone.resolve();
      if (awaited !== undefined) await everyone.promise;
      return reply(request);
    },
    async ({ client }) => {
      await calibrated(client);
      await client.webhooks.create({ url: `http://${host}`, events: ["run.finished"] });
      awaited = 2 * runs;
      let passed = 0;
      const solve = async ({ problem, expected }: ReturnType<typeof wordProblems>[number]): Promise<void> => {
        const run = await client.runs.create({ program: PROGRAM, problem }).catch(() => everyone.resolve());
        if (run?.answer === expected && run.verification === "checked" && run.reliability && !run.needs_review)
          passed++;
      };
      const ms = await msOf(() => Promise.all(wordProblems({ count: runs, seed: 2 }).map(solve)));
      const deadline = Date.now() + DELIVERY_PATIENCE_MS;
      const deliveryMs = await msOf(async () => {
        while (delivered.size < runs && Date.now() < deadline) await sleep(20);
      });
      return { runs, passed, delivered: delivered.size, seconds: ms / 1_000, delivery_seconds: deliveryMs / 1_000 };
    },
    { settings: { WEBHOOK_HOSTS: host } },
  ).finally(() => receiver.close().closeAllConnections());
}

async function calibrated({ programs, datasets, evaluations }: CairnClient): Promise<void> {
  await programs.create({ name: PROGRAM, task: "general" });
  const { version } = await programs.createVersion(PROGRAM, { config: { strategy: "cr" } });
  await programs.setLive(PROGRAM, { version });
  await datasets.import({ name: "words" }, wordProblems({ count: 30, seed: 1 }));
  const { id } = await evaluations.create({ dataset: "words", split: "all", arms: [{ program: PROGRAM }] });
  await evaluations.wait(id);
  await programs.calibrate(PROGRAM, version, { evaluation_id: id, max_risk: 0.2 });
}
