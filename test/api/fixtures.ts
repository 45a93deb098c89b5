import { expect } from "vitest";
import { ENGINE_REVISION } from "../../src/engine/run.ts";
import type { TestTenant } from "../support/server.ts";

type Fixture = (owner: TestTenant, receiverUrl: string) => Promise<string | number>;

const ITEM = { problem: "4 9 10 13" };

const created = async ({ api }: TestTenant, path: string, body: object) => (await api.post(path, body)).body;
const run = (owner: TestTenant) => created(owner, "/v1/runs", { program: "game24", problem: "4 9 10 13" });

/** For each path parameter, named with the segment before it: makes the thing for its owner. They run left to right. */
export const FIXTURES: Record<string, Fixture> = {
  "tenants/{id}": async (owner) => owner.id,
  "keys/{id}": async (owner) => (await created(owner, "/v1/keys", { scopes: ["run"] })).id,
  "runs/{id}": async (owner) => (await run(owner)).id,
  "sessions/{id}": async (owner) => (await run(owner)).session_id,
  "programs/{name}": async (owner) => {
    await created(owner, "/v1/programs", { name: "own", task: "game24" });
    return (await created(owner, "/v1/programs/own/versions", { config: {} })).program;
  },
  "models/{id}": async (owner) => (await created(owner, "/v1/programs", { name: "own", task: "game24" })).name,
  "versions/{n}": async (owner) => (await created(owner, "/v1/programs/own/versions", { config: {} })).version,
  "datasets/{name}": async (owner) => (await created(owner, "/v1/datasets?name=own&task=game24", [ITEM])).name,
  "evaluations/{id}": async (owner) => {
    await created(owner, "/v1/datasets?name=own&task=game24", [ITEM]);
    return (await created(owner, "/v1/evaluations", { dataset: "own", split: "all", arms: [{ program: "game24" }] }))
      .id;
  },
  "rollouts/{id}": async (owner) => {
    const { version } = await created(owner, "/v1/programs/game24/versions", { config: {} });
    return (await created(owner, "/v1/programs/game24/rollouts", { version })).id;
  },
  "webhooks/{id}": async (owner, url) => (await created(owner, "/v1/webhooks", { url, events: ["run.finished"] })).id,
  "deliveries/{delivery_id}": async (owner) => {
    const [{ id }] = (await owner.api.get("/v1/webhooks")).body.data;
    return (await created(owner, `/v1/webhooks/${id}/test`, {})).id;
  },
  "items/{id}": async ({ api }) => (await api.get("/v1/datasets/own/items")).body.data[0].id,
  "optimizations/{id}": async (owner) => {
    const items = ["train", "val", "test"].map((split, index) => ({ problem: `4 6 1 ${index + 1}`, split }));
    await created(owner, "/v1/datasets?name=tuning&task=game24", items);
    const request = { program: "game24", dataset: "tuning", caps: { max_calls: 9 }, engine_revision: ENGINE_REVISION };
    return (await created(owner, "/v1/optimizations", request)).id;
  },
};

async function calibrate(owner: TestTenant, address: string): Promise<object> {
  await created(owner, "/v1/datasets?name=own&task=game24", [ITEM]);
  const arms = [{ program: "own", version: 3 }];
  const { id } = await created(owner, "/v1/evaluations", { dataset: "own", split: "all", arms });
  await expect.poll(async () => (await owner.api.put(address, { evaluation_id: id })).status).toBe(200);
  return { evaluation_id: id };
}

/** By operation id, for a route that needs more than its path's things. Each gives the body to send. */
export const PREPARATIONS: Record<string, (owner: TestTenant, address: string) => Promise<object>> = {
  calibrateVersion: calibrate,
  getCalibration: calibrate,
  deleteCalibration: calibrate,
  retryEvaluation: async ({ api }, address) => {
    await api.post(address.replace(/retry$/, "cancel"));
    return {};
  },
};

/** By operation id: a valid body for each route that has a path parameter and refuses an empty one. */
export const BODIES: Record<string, object> = {
  appendItems: ITEM,
  calibrateVersion: { evaluation_id: "eval_none" },
  createRollout: { version: 2 },
  createVersion: { config: {} },
  editItem: { split: "test" },
  updateDataset: { accepts_feedback: true },
  giveFeedback: { score: 1 },
  createRulings: { cases: [{ problem: "4 9 10 13", candidate: "13 - 9 = 4" }] },
  createOptimizationCall: { key: "k", messages: [{ role: "user", content: "Hello" }], max_tokens: 99, temperature: 0 },
  recordTrial: { key: "k", stage: "demos", label: "", scores: {}, usage: { calls: 0, tokens: 0, cost_usd: null } },
  startGate: { config: {} },
  stopOptimization: { reason: "Interrupted." },
  finishOptimization: { outcome: null },
  setLiveVersion: { version: 1 },
};
