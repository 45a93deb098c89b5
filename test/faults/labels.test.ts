import { expect, it } from "vitest";
import { CairnClient, type Run } from "../../client/index.ts";
import { wordProblems } from "../../evals/generators/index.ts";
import { simulateReply } from "../../evals/simulator/reply.ts";
import { Random } from "../../src/lib/random.ts";
import { Deployment, until } from "../runs/deployment.ts";
import { NEVER } from "../runs/models.ts";
import type { ModelHandler } from "../support/model-server.ts";
import { modelVars } from "../support/server.ts";
import { Endpoint } from "../webhooks/endpoint.ts";
import { startReceiver } from "../webhooks/receiver.ts";

const receiver = await startReceiver();
const cairn = new Deployment((url) => ({ ...modelVars(url), WEBHOOK_HOSTS: receiver.host }));
const client = (): CairnClient => new CairnClient({ url: cairn.server.url, apiKey: cairn.tenant.apiKey });

/** Its mistakes depend on the prompt alone, so a call that is made again gets the same reply. */
const careless: ModelHandler = ({ body }) => simulateReply({ messages: body.messages }, { errorRate: 0.12 }).text;
const labelOf = ({ answer, verification, evidence, reliability, needs_review }: Run) => ({
  ...{ answer, verification, evidence, reliability, needs_review },
});

/** Answers `calls` more requests, some with a passing fault, and then has the server killed with others in flight. */
async function killedAfter<Result>(calls: number, begin: () => Promise<Result>): Promise<Result> {
  const [random, last] = [new Random(calls), cairn.requests.length + calls];
  const refused = new Set<string>();
  const flaky: ModelHandler = (request) => {
    const prompt = JSON.stringify(request.body.messages);
    if (refused.has(prompt) || !random.chance(0.15)) return careless(request);
    refused.add(prompt);
    return { status: 503, headers: { "retry-after": "0" } };
  };
  cairn.model = (request) => (request.index < last ? flaky(request) : NEVER);
  const begun = await begin();
  await until(() => cairn.requests.length > last);
  await cairn.restart(() => {
    cairn.model = flaky;
  });
  return begun;
}

it("gives the same calibration, labels and events in solutions mode through faults and kills", async () => {
  await cairn.api.post("/v1/programs/general/versions", { config: { strategy: "cr" } });
  await client().programs.setLive("general", { version: 2 });
  await client().datasets.import({ name: "words" }, wordProblems({ count: 40, seed: 1, level: "medium" }));
  const evaluate = () =>
    client().evaluations.create({ dataset: "words", split: "all", arms: [{ program: "general" }], concurrency: 8 });
  const calibrateOn = async ({ id }: { id: string }) => {
    await client().evaluations.wait(id);
    const { classes, cut } = await client().programs.calibrate("general", 2, { evaluation_id: id, max_risk: 0.2 });
    return { classes, cut };
  };
  cairn.model = careless;
  const calm = await calibrateOn(await evaluate());
  expect(await calibrateOn(await killedAfter(40, evaluate))).toEqual(calm);

  const problems = wordProblems({ count: 30, seed: 2, level: "hard" }).map(({ problem }) => ({ problem }));
  cairn.model = careless;
  const undisturbed = await Promise.all(problems.map((problem) => cairn.solve(problem)));
  const endpoint = await Endpoint.create(cairn, receiver);
  endpoint.answer = () => (endpoint.tries.length % 4 === 1 && endpoint.tries.length < 30 ? "break" : 204);
  const begun = await killedAfter(60, () => Promise.all(problems.map((problem) => cairn.begin(problem))));
  await until(async () => (await cairn.rows("runs", "status = 'running'")).length === 0);
  const runs = await Promise.all(begun.map((run) => cairn.read(run)));
  expect(runs.map(labelOf)).toEqual(undisturbed.map(labelOf));
  expect(new Set(runs.map(({ needs_review }) => needs_review)).size).toBe(2);

  const wanted = runs.flatMap(({ id, needs_review }) => [
    `run.finished ${id}`,
    ...(needs_review ? [`run.needs_review ${id}`] : []),
  ]);
  const deliveries = await endpoint.settled();
  expect(deliveries.map(({ type, subject_id }) => `${type} ${subject_id}`).sort()).toEqual(wanted.sort());
  const events = await endpoint.events(wanted.length + 1);
  expect(new Set(endpoint.tries.map(({ headers }) => headers["webhook-id"])).size).toBe(wanted.length);
  for (const { data } of events) expect(data).toEqual(runs.find(({ id }) => id === data.id));
});
