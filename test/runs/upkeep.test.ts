import { expect, it } from "vitest";
import { idBoundAt } from "../../src/service/common/ids.ts";
import { Deployment, until } from "./deployment.ts";
import { after, PUZZLE, simulated } from "./models.ts";

const cairn = new Deployment();

/** Makes D1 refuse one kind of write, until the function that it returns is called. */
async function refuse(write: string): Promise<() => Promise<unknown>> {
  await cairn.sql(`create trigger refusal before ${write} begin select raise(abort, 'refused'); end`);
  return () => cairn.sql("drop trigger refusal");
}

/** The rows that a request leaves when it dies before it reaches the session. */
async function strand(sessionId: string, ageMs: number): Promise<string> {
  const id = `${idBoundAt("run", Date.now() - ageMs)}${sessionId}`;
  const tenant = cairn.tenant.id;
  await cairn.sql(
    `insert or ignore into sessions (id, tenant_id, created_at) values ('${sessionId}', '${tenant}', '')`,
  );
  await cairn.sql(`insert into runs (tenant_id, id, session_id, program, version, strategy, status, verification,
      needs_review, created_at, engine_revision, metadata, problem)
    values ('${tenant}', '${id}', '${sessionId}', 'general', 1, 'cr', 'running', 'none', 0, '', 1, '{}', '"x"')`);
  return id;
}

it("lands a summary that D1 refused, once, even across a kill", async () => {
  const allow = await refuse("update on runs");
  const first = await cairn.solve(PUZZLE);
  const second = await cairn.solve({ ...PUZZLE, session_id: first.session_id });
  expect([first.status, second.status]).toEqual(["completed", "completed"]);
  expect(await cairn.rows("runs", "status = 'running'")).toHaveLength(2);
  expect(await cairn.rows("usage_days")).toEqual([]);

  await cairn.restart();
  await allow();
  await until(async () => (await cairn.rows("runs", "status = 'completed'")).length === 2);
  await cairn.solve({ ...PUZZLE, session_id: first.session_id });
  expect(await cairn.rows("usage_days")).toMatchObject([{ runs: 3, calls: cairn.requests.length }]);
});

it("removes old rows whose runs never reached their sessions, and no others", async () => {
  const { id, session_id } = await cairn.solve(PUZZLE);
  await strand(session_id, 600_000);
  await strand("ses_old", 600_000);
  const young = await strand("ses_young", 0);
  await cairn.server.runCron();
  expect((await cairn.rows("runs")).map((row) => row.id).sort()).toEqual([id, young]);
  expect((await cairn.rows("sessions")).map((row) => row.id).sort()).toEqual([session_id, "ses_young"]);
});

it("wakes a run whose alarm the platform gave up on", async () => {
  cairn.model = after(1);
  const run = await cairn.begin(PUZZLE);
  await until(() => cairn.requests.length === 2);
  // A run's id holds its age.
  const id = `${idBoundAt("run", Date.now() - 600_000)}overdue`;
  await cairn.restart(() => {
    cairn.onSessionFiles("_cf_ALARM", (scheduler) => scheduler.exec("delete from _cf_ALARM"));
    cairn.onSessionFiles("runs", (storage) => {
      storage.exec(
        `update _cf_METADATA set value = null where key = 1; update runs set id = '${id}' where id = '${run.id}'`,
      );
    });
  });
  await cairn.sql(`update runs set id = '${id}' where id = '${run.id}'`);
  cairn.model = simulated();
  await cairn.solve({ ...PUZZLE, strategy: "cot" });
  expect(await cairn.read({ ...run, id })).toMatchObject({ status: "running", usage: { calls: 2 } });

  await cairn.server.runCron();
  expect(await cairn.finished({ ...run, id })).toMatchObject({ status: "completed", verification: "proved" });
});

it("finishes erasing a session, which nobody can read meanwhile", async () => {
  const { id, session_id } = await cairn.solve(PUZZLE);
  const allow = await refuse("delete on sessions");
  expect((await cairn.api.delete(`/v1/sessions/${session_id}`)).status).toBe(200);
  await allow();
  expect(await cairn.rows("sessions")).toMatchObject([{ deleted: 1 }]);
  for (const path of [`sessions/${session_id}`, `runs/${id}`]) {
    expect((await cairn.api.get(`/v1/${path}`)).status).toBe(404);
  }
  await cairn.server.runCron();
  expect(await cairn.rows("sessions")).toEqual([]);
});

it("erases the object of a session that was only marked as deleted", async () => {
  cairn.model = after(1);
  const { session_id } = await cairn.begin(PUZZLE);
  await until(() => cairn.requests.length === 2);
  await cairn.sql(`update sessions set deleted = 1 where id = '${session_id}'`);
  await cairn.server.runCron();
  expect(await cairn.rows("sessions")).toEqual([]);
  expect(await cairn.sessionsOnDisk()).toEqual([]);
});

it("finishes erasing a tenant", async () => {
  await cairn.solve(PUZZLE);
  const tenants = cairn.server.db.prepare("select id from tenants where id = ?").bind(cairn.tenant.id);
  const allow = await refuse("delete on sessions");
  expect((await cairn.server.admin.delete(`/v1/tenants/${cairn.tenant.id}`)).status).toBe(200);
  await allow();
  expect((await tenants.all()).results).toHaveLength(1);
  await cairn.server.runCron();
  expect((await tenants.all()).results).toEqual([]);
});
