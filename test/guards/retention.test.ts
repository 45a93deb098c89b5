import { expect, test } from "vitest";
import { Deployment, until } from "../runs/deployment.ts";
import { NEVER, PUZZLE } from "../runs/models.ts";

const cairn = new Deployment();

test("retention erases a session by its latest run, and never a running one or another tenant's", async () => {
  const other = await cairn.server.newTenant();
  const foreign = (await other.api.post("/v1/runs", PUZZLE)).body;
  const [old, revisited] = [await cairn.solve(PUZZLE), await cairn.solve(PUZZLE)];
  const latest = await cairn.solve({ ...PUZZLE, session_id: revisited.session_id });
  cairn.model = () => NEVER;
  const running = await cairn.begin(PUZZLE);
  await cairn.server.admin.patch(`/v1/tenants/${cairn.tenant.id}`, { retention_days: 1 });
  await cairn.server.runCron();
  expect(await cairn.rows("sessions")).toHaveLength(3);

  // Ids cannot be made older, so the retention shrinks to nothing and the run to keep moves ahead.
  await cairn.sql(`update tenants set retention_days = 0 where id = '${cairn.tenant.id}'`);
  await cairn.sql(`update runs set finished_at = '2999-01-01T00:00:00.000Z' where id = '${latest.id}'`);
  await cairn.server.runCron();
  await until(async () => (await cairn.rows("sessions")).length === 2);
  expect((await cairn.api.get(`/v1/runs/${old.id}`)).status).toBe(404);
  expect((await other.api.get(`/v1/runs/${foreign.id}`)).status).toBe(200);
  expect(await cairn.rows("usage_days")).toMatchObject([{ runs: 3 }]);
  expect(await cairn.sessionsOnDisk()).toEqual([revisited.session_id, running.session_id]);
});
