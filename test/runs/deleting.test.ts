import { expect, it, onTestFinished } from "vitest";
import type { Reply } from "../support/api.ts";
import { Deployment, until } from "./deployment.ts";
import { parseEvents } from "./events.ts";
import { after, PUZZLE } from "./models.ts";

const cairn = new Deployment();

/** A reader gets the cancelled run, unless the erasure overtakes it. */
function expectEnded(body: Reply["body"]): void {
  expect(["cancelled", "not_found"]).toContain(body.status ?? body.error.code);
}

it("ends a deleted session's run, waiters and streams, and keeps it gone", async () => {
  const kept = await cairn.solve(PUZZLE);
  const calls = cairn.requests.length + 2;
  cairn.model = after(calls - 1);
  const waiting = cairn.api.post("/v1/runs", PUZZLE);
  await until(() => cairn.requests.length === calls);
  const { id, session_id } = (await cairn.api.get("/v1/runs?status=running")).body.data[0];
  const stream = await cairn.open(`/v1/runs/${id}/events`);

  expect((await cairn.api.delete(`/v1/sessions/${session_id}`)).status).toBe(200);
  expectEnded((await waiting).body);
  expectEnded(parseEvents(await stream.text()).at(-1)?.data);
  expect(await cairn.sessionsOnDisk()).toEqual([kept.session_id]);
  await cairn.server.runCron();

  for (const path of [`sessions/${session_id}`, `runs/${id}`, `runs/${id}/events`, `runs/${id}/transcript`]) {
    expect((await cairn.api.get(`/v1/${path}`)).status).toBe(404);
  }
  expect((await cairn.api.post("/v1/runs", { ...PUZZLE, session_id })).status).toBe(404);
  expect(await cairn.rows("sessions")).toMatchObject([{ id: kept.session_id }]);
  expect(await cairn.rows("runs")).toMatchObject([{ id: kept.id }]);
  expect((await cairn.api.get("/v1/usage")).body.data).toMatchObject([{ runs: 2, calls }]);
  expect(cairn.requests).toHaveLength(calls);
});

it("leaves nothing going in a session that is deleted while a run is being admitted", async () => {
  const { session_id } = await cairn.solve(PUZZLE);
  await cairn.sql(`create trigger meanwhile after insert on runs
    begin update sessions set deleted = 1 where id = new.session_id; end`);
  onTestFinished(async () => void (await cairn.sql("drop trigger meanwhile")));
  cairn.model = after(0);
  expect((await cairn.api.post("/v1/runs", { ...PUZZLE, session_id, background: true })).status).toBe(404);
  expect(await cairn.rows("runs")).toEqual([]);
  expect(await cairn.sessionsOnDisk()).toEqual([]);
});

it("erases a tenant whose runs are going", async () => {
  await cairn.solve(PUZZLE);
  cairn.requests.length = 0;
  cairn.model = after(0);
  const waiting = Promise.all([1, 2, 3].map(() => cairn.api.post("/v1/runs", PUZZLE)));
  await until(() => cairn.requests.length === 3);

  expect((await cairn.server.admin.delete(`/v1/tenants/${cairn.tenant.id}`)).status).toBe(200);
  for (const { body } of await waiting) expectEnded(body);
  expect(await cairn.sessionsOnDisk()).toEqual([]);
  const { results } = await cairn.server.db
    .prepare("select name from sqlite_master where type = 'table' and sql like '%tenant_id%'")
    .all();
  expect(results.length).toBeGreaterThan(5);
  for (const { name } of results as { name: string }[]) expect(await cairn.rows(name), name).toEqual([]);
  expect((await cairn.api.get("/v1/runs")).status).toBe(401);
  expect(cairn.requests).toHaveLength(3);
});
