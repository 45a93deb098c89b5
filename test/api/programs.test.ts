import { beforeEach, expect, test } from "vitest";
import { TASK_NAMES } from "../../src/engine/tasks/index.ts";
import type { Api, Reply } from "../support/api.ts";
import { refusal, sharedServer } from "./shared-server.ts";

const server = await sharedServer();
let api: Api;
beforeEach(async () => {
  ({ api } = await server.newTenant());
});

const patch = (config: unknown, rest: object = {}): Promise<Reply> =>
  api.post("/v1/programs/game24/versions", { config, ...rest });
const setLive = (body: object): Promise<Reply> => api.put("/v1/programs/game24/live", body);

test("every tenant has a program for each task, however many ask at once", async () => {
  for (const { body } of await Promise.all([1, 2, 3].map(() => api.get("/v1/programs")))) {
    expect(body.data).toMatchObject(TASK_NAMES.toSorted().map((name) => ({ name, task: name, live_version: 1 })));
  }
});

test("a name is taken once in each tenant, and is safe in a path", async () => {
  const create = (name: string, owner = api): Promise<Reply> => owner.post("/v1/programs", { name, task: "general" });
  expect((await create("constructor")).status).toBe(201);
  expect((await create("constructor", (await server.newTenant()).api)).status).toBe(201);
  for (const name of ["constructor", "game24"]) expect(refusal(await create(name))).toBe("409 already_exists name");
  for (const name of ["", "..", "a/b", "a@2", "a\n", "x".repeat(65)]) {
    expect(refusal(await create(name))).toBe("400 invalid_request name");
  }
});

test("a version is its base with the patch, does not go live, and never changes", async () => {
  const { body: first } = await api.get("/v1/programs/game24/versions/1");
  const { status, body: second } = await patch({ cr: { candidates: 2 } }, { note: "fewer" });
  expect([status, second]).toMatchObject([201, { version: 2, parent: 1, note: "fewer" }]);
  expect(second.config).toEqual({ ...first.config, cr: { ...first.config.cr, candidates: 2 } });
  expect((await patch({})).body.config).toEqual(first.config);
  expect((await patch({}, { base: 2 })).body.config).toEqual(second.config);
  expect((await patch({ cr: { candidates: null } }, { base: 2 })).body.config).toEqual(first.config);
  for (const change of [api.put, api.patch, api.post]) {
    expect((await change("/v1/programs/game24/versions/2", { config: {} })).status).toBe(404);
  }
  expect((await api.delete("/v1/programs/game24/versions/2")).status).toBe(404);
  expect((await api.get("/v1/programs/game24/versions/2")).body).toEqual(second);
  expect((await api.get("/v1/programs/game24")).body.live_version).toBe(1);
});

test.each([
  ['{"roles": {"cot": {"temprature": 1}}}', "config.roles.cot.temprature"],
  ['{"roles": {"cot": {"model": "other"}}}', "config.roles.cot.model"],
  ['{"roles": {"cot": {"demos": [{"input": {}, "output": {}}]}}}', "config.roles.cot.demos.0"],
  ['{"limits": {"max_iterations": 101}}', "config.limits.max_iterations"],
  ['{"limits": {"max_cost_usd": 1}}', "config.limits.max_cost_usd"],
  ['{"task": {"lookahead": "far"}}', "config.task.lookahead"],
  ['{"__proto__": {"strategy": "cot"}}', "config.__proto__"],
  ['{"roles": {"__proto__": {"cot": {}}}}', "config.roles.__proto__"],
  ['{"constructor": {"prototype": {}}}', "config.constructor"],
  ["[]", "config"],
])("the patch %s is refused at %s, and stores nothing", async (config, param) => {
  expect(refusal(await patch(JSON.parse(config)))).toBe(`400 invalid_request ${param}`);
  expect((await api.get("/v1/programs/game24/versions")).body.data).toHaveLength(1);
});

test("a version that does not exist is a 404 wherever it is named", async () => {
  expect(refusal(await patch({}, { base: 9 }))).toBe("404 not_found base");
  expect(refusal(await setLive({ version: 9 }))).toBe("404 not_found version");
  for (const n of ["9", "0", "1e0", "one"])
    expect((await api.get(`/v1/programs/game24/versions/${n}`)).status).toBe(404);
});

test("versions made at the same moment get a number each, and are paged in order", async () => {
  const made = await Promise.all(Array.from({ length: 11 }, (_, n) => patch({ cr: { candidates: n + 1 } })));
  for (const { body } of made)
    expect((await api.get(`/v1/programs/game24/versions/${body.version}`)).body).toEqual(body);
  const { body: first } = await api.get("/v1/programs/game24/versions?limit=3");
  const { body: rest } = await api.get(`/v1/programs/game24/versions?cursor=${first.next_cursor}`);
  expect([...first.data, ...rest.data].map(({ version }) => version)).toEqual([12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1]);
  expect(refusal(await api.get("/v1/programs/game24/versions?cursor=x"))).toBe("400 invalid_request cursor");
});

test("runs follow the live pointer", async () => {
  await patch({ strategy: "direct" });
  const run = async (): Promise<unknown> => (await api.post("/v1/runs", { program: "game24", problem: "4 6" })).body;
  expect((await setLive({ version: 2 })).body).toMatchObject({ name: "game24", live_version: 2 });
  expect(await run()).toMatchObject({ version: 2, strategy: "direct" });
  await setLive({ version: 1 });
  expect(await run()).toMatchObject({ version: 1 });
});

test("of several changes that expect the same live version, one wins", async () => {
  const made = await Promise.all([{}, {}, {}].map((config) => patch(config)));
  const replies = await Promise.all(made.map(({ body }) => setLive({ version: body.version, expected_version: 1 })));
  const conflict = "409 version_conflict expected_version";
  expect(replies.map(refusal).sort()).toEqual(["200", conflict, conflict]);
  expect((await api.get("/v1/programs/game24")).body).toEqual(replies.find(({ status }) => status === 200)?.body);
});
