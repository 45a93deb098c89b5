import { expect } from "vitest";
import { wordProblems } from "../../evals/generators/index.ts";
import { ENGINE_REVISION } from "../../src/engine/run.ts";
import type { Api } from "../support/api.ts";
import type { TestServer } from "../support/server.ts";
import type { Known } from "./values.ts";

const SPLITS = ["train", "val", "test"];

export interface Things {
  apiKey: string;
  /** By the path's segment before it, such as `runs`. */
  ids: Record<string, string>;
  known: Known;
}

export function datasetFile(seed: number): object[] {
  const problems = wordProblems({ count: SPLITS.length, seed });
  return problems.map(({ problem, expected }, index) => ({ problem, expected, split: SPLITS[index] }));
}

/** A new tenant that has one of everything. The key and the tenant among `ids` are spare ones. */
export async function makeThings(server: TestServer, receiverUrl: string): Promise<Things> {
  const { api, apiKey } = await server.newTenant();
  const run = await create(api, "/v1/runs", { program: "game24", problem: "4 9 10 13" });
  await create(api, "/v1/datasets?name=stories&task=general", datasetFile(0));
  await create(api, "/v1/programs/general/versions", { config: { strategy: "cot" } });
  await create(api, "/v1/programs/math/versions", { config: { strategy: "cot" } });
  const arms = [{ program: "general", strategy: "cot" }];
  const search = { program: "general", dataset: "stories", caps: { max_calls: 500 }, engine_revision: ENGINE_REVISION };
  const webhook = await create(api, "/v1/webhooks", { url: receiverUrl, events: ["run.finished"] });
  const ids = {
    runs: run.id,
    sessions: run.session_id,
    models: "general",
    programs: "general",
    versions: "2",
    datasets: "stories",
    items: (await api.get("/v1/datasets/stories/items")).body.data[0].id,
    evaluations: (await create(api, "/v1/evaluations", { dataset: "stories", split: "all", arms })).id,
    optimizations: (await create(api, "/v1/optimizations", search)).id,
    rollouts: (await create(api, "/v1/programs/math/rollouts", { version: 2 })).id,
    webhooks: webhook.id,
    deliveries: (await create(api, `/v1/webhooks/${webhook.id}/test`, {})).id,
    keys: (await create(api, "/v1/keys", { scopes: ["run"] })).id,
    tenants: (await server.newTenant()).id,
  };
  const known = {
    program: ["general", "general", "general", "game24", "logic", "math", "code"],
    model: ["general", "game24@1"],
    problem: ["1 2 3 4", "What is 2 + 2?", { numbers: [4, 6] }, { text: "Why?", answer_schema: { type: "integer" } }],
    messages: [[{ role: "user", content: "4 9 10 13" }]],
    config: [{ strategy: "direct" }, { limits: { max_calls: 5 }, roles: { cot: { instruction: "Think." } } }],
    claim: ["2 + 2 = 4", "P(a)"],
    premises: [["P(a)"]],
    caps: [search.caps],
    shares: [[0.1, 0.5]],
    splits: ["60,20,20"],
    dataset: ["stories"],
    version: [1, 2, 2],
    base: [1, 2],
    url: [receiverUrl],
    repeats: [1, 2],
    engine_revision: [ENGINE_REVISION],
    session_id: [ids.sessions],
    evaluation_id: [ids.evaluations],
    cursor: [ids.runs, ids.sessions, ids.items, "1"],
  };
  return { apiKey, ids, known };
}

async function create(api: Api, path: string, body: object): Promise<{ id: string; session_id: string }> {
  const reply = await api.post(path, body);
  expect(reply.status, JSON.stringify(reply.body)).toBeLessThan(300);
  return reply.body;
}
