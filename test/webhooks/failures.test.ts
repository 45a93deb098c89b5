import { expect, it, onTestFinished } from "vitest";
import { DAY_MS, idBoundAt } from "../../src/service/common/ids.ts";
import { Canary } from "../rollouts/canary.ts";
import { Deployment, until } from "../runs/deployment.ts";
import { NEVER, simulated } from "../runs/models.ts";
import { modelVars } from "../support/server.ts";
import { Endpoint, QUICK_RUN } from "./endpoint.ts";
import { startReceiver } from "./receiver.ts";

const receiver = await startReceiver();
const cairn = new Deployment((url) => ({ ...modelVars(url), WEBHOOK_HOSTS: receiver.host }));

/** As if it had been tried for that long. It is due, and the cron trigger finds it. */
async function age(condition: string, ms = DAY_MS): Promise<void> {
  await cairn.sql(
    `update webhook_deliveries set queued_at = queued_at - ${ms}, next_attempt_at = 0 where ${condition}`,
  );
  await cairn.server.runCron();
}

/** Its deliveries stay in the queue, and are not due for hours. */
async function stalled(): Promise<Endpoint> {
  const endpoint = await Endpoint.create(cairn, receiver);
  endpoint.answer = () => 500;
  await cairn.sql(`create trigger stall after insert on webhook_deliveries when new.webhook_id = '${endpoint.id}'
    begin update webhook_deliveries set queued_at = queued_at - ${DAY_MS / 2} where rowid = new.rowid; end`);
  onTestFinished(async () => void (await cairn.sql("drop trigger stall")));
  return endpoint;
}

it("tries again with the same id and body until the receiver takes it", async () => {
  const endpoint = await Endpoint.create(cairn, receiver);
  endpoint.answer = () => (["break", 503] as const)[endpoint.tries.length - 1] ?? 200;
  await cairn.solve(QUICK_RUN);
  const [delivery] = await endpoint.settled();
  expect(delivery).toMatchObject({ status: "delivered", attempts: 3, response_status: 200, error: null });
  expect(await endpoint.events(3)).toHaveLength(3);
  expect(new Set(endpoint.tries.map(({ headers, body }) => `${headers["webhook-id"]} ${body}`)).size).toBe(1);
  expect(new Set(endpoint.tries.map(({ headers }) => headers["webhook-timestamp"])).size).toBe(3);
});

it("lets a receiver that hangs hold up no run, no other webhook and no other tenant", async () => {
  const other = await cairn.server.newTenant();
  const [hanging, own] = [await Endpoint.create(cairn, receiver), await Endpoint.create(cairn, receiver)];
  const foreign = await Endpoint.create(cairn, receiver, undefined, other);
  const held = Promise.withResolvers<number>();
  hanging.answer = () => held.promise;
  const { session_id } = await cairn.solve(QUICK_RUN);
  await hanging.events(1);
  await cairn.solve({ ...QUICK_RUN, session_id });
  await Promise.all(Array.from({ length: 7 }, () => cairn.solve(QUICK_RUN)));
  await other.api.post("/v1/runs", QUICK_RUN);

  expect([await own.settled(), await foreign.settled()].map(({ length }) => length)).toEqual([9, 1]);
  expect((await hanging.deliveries()).map(({ status }) => status)).toEqual(Array(9).fill("pending"));
  held.resolve(204);
  expect((await hanging.settled()).map(({ status }) => status)).toEqual(Array(9).fill("delivered"));
});

it("delivers across a kill: a try under way, one that waits its turn, and a run that had not ended", async () => {
  const [cut, waiting] = [await Endpoint.create(cairn, receiver), await Endpoint.create(cairn, receiver)];
  [cut.answer, waiting.answer] = [() => NEVER, () => 500];
  const first = await cairn.solve(QUICK_RUN);
  await Promise.all([cut.events(1), waiting.once(({ attempts }) => attempts > 0)]);
  cairn.model = () => NEVER;
  const calls = cairn.requests.length;
  const second = await cairn.begin(QUICK_RUN);
  await until(() => cairn.requests.length > calls);
  await cairn.restart(() => {
    [cut.answer, waiting.answer, cairn.model] = [() => 204, () => 204, simulated()];
  });

  await until(async () => (await cairn.rows("webhook_deliveries", "status = 'delivered'")).length === 4);
  for (const endpoint of [cut, waiting]) {
    const deliveries = await endpoint.deliveries();
    expect(deliveries.map(({ subject_id }) => subject_id)).toEqual([first.id, second.id]);
    const events = await endpoint.events(3);
    const seen = endpoint.tries.map(({ headers }, index) => `${headers["webhook-id"]} ${events[index]?.data.id}`);
    expect(new Set(seen)).toEqual(new Set(deliveries.map(({ id, subject_id }) => `${id} ${subject_id}`)));
  }
});

it("sends an event whose sender never heard of it, and whose object was never copied", async () => {
  const endpoint = await Endpoint.create(cairn, receiver);
  const { body: rollout } = await (await Canary.start(cairn)).send("promote");
  await endpoint.settled();
  await cairn.sql(`update webhook_deliveries set status = 'pending', next_attempt_at = 0, data = null
    where webhook_id = '${endpoint.id}'`);
  await cairn.server.runCron();
  expect((await endpoint.events(2)).map(({ data }) => data)).toEqual([rollout, rollout]);
});

it("queues an event once, though the run's summary is written again", async () => {
  const endpoint = await Endpoint.create(cairn, receiver);
  const { session_id } = await cairn.solve(QUICK_RUN);
  await cairn.restart(() => cairn.onSessionFiles("runs", (storage) => storage.exec(`update runs set summarized = 0`)));
  await cairn.solve({ ...QUICK_RUN, session_id });
  expect(await endpoint.settled()).toHaveLength(2);
});

it("switches off a webhook that took nothing for a day, and sends what waited once it is on again", async () => {
  const endpoint = await stalled();
  const { client, id } = endpoint;
  const runs = [await cairn.solve(QUICK_RUN), await cairn.solve(QUICK_RUN)];
  await endpoint.once(({ attempts }) => attempts > 0);
  await age(`webhook_id = '${id}'`);
  const reason = await endpoint.switchedOff();
  expect(reason).toBe("Nothing could be delivered for a day. The receiver answered 500.");

  await cairn.solve(QUICK_RUN);
  const waiting = await endpoint.once(({ attempts }) => attempts === 2);
  expect(waiting).toMatchObject(runs.map((run) => ({ subject_id: run.id, status: "pending", next_attempt_at: null })));
  await expect(client.retry(id, String(waiting[0]?.id))).rejects.toMatchObject({ code: "webhook_disabled" });

  // They have a new day, so one more failure does not switch it off again.
  endpoint.answer = () => (endpoint.tries.length <= 6 ? 500 : 204);
  expect(await client.update(id, { enabled: true })).toMatchObject({ enabled: true, disabled_reason: null });
  expect(await endpoint.settled()).toMatchObject(waiting.map((each) => ({ id: each.id, status: "delivered" })));
  expect((await cairn.api.get("/v1/audit?limit=3")).body.data).toMatchObject([
    { action: "webhook.enabled", target: id },
    { action: "webhook.disabled", target: id, actor: "system", details: { reason } },
    { action: "webhook.created" },
  ]);
});

it("gives up on one delivery alone where others arrive, and sends it again when asked", async () => {
  const endpoint = await stalled();
  const refused = await cairn.solve(QUICK_RUN);
  endpoint.answer = ({ body }) => (body.includes(refused.id) ? 413 : 204);
  await cairn.solve(QUICK_RUN);
  await endpoint.once(({ attempts }) => attempts > 0);
  await age(`run_id = '${refused.id}'`);
  const deliveries = await endpoint.settled();
  expect(deliveries).toMatchObject([{ status: "failed", response_status: 413 }, { status: "delivered" }]);
  expect((await endpoint.client.get(endpoint.id)).enabled).toBe(true);

  endpoint.answer = () => 204;
  await endpoint.client.retry(endpoint.id, String(deliveries[0]?.id));
  expect((await endpoint.settled())[0]).toMatchObject({ status: "delivered", attempts: 3 });
});

it("switches off at once for a receiver that says it is gone", async () => {
  const endpoint = await Endpoint.create(cairn, receiver);
  endpoint.answer = () => 410;
  await cairn.solve(QUICK_RUN);
  expect(await endpoint.switchedOff()).toContain("410");
});

it("keeps no text of a run, and drops its deliveries when it is deleted or its retention ends", async () => {
  const endpoint = await stalled();
  const [deleted, expired] = [await cairn.solve(QUICK_RUN), await cairn.solve(QUICK_RUN)];
  await endpoint.once(({ attempts }) => attempts > 0);
  expect(JSON.stringify(await cairn.rows("webhook_deliveries"))).not.toContain(QUICK_RUN.problem);
  await cairn.api.delete(`/v1/sessions/${deleted.session_id}`);
  expect(await endpoint.deliveries()).toMatchObject([{ subject_id: expired.id }]);

  await endpoint.client.test(endpoint.id);
  await cairn.sql(`update tenants set retention_days = 0 where id = '${cairn.tenant.id}'`);
  await cairn.server.runCron();
  expect(await endpoint.deliveries()).toEqual([]);
});

it("keeps a delivery for 30 days, and nothing of a tenant that is erased", async () => {
  const endpoint = await Endpoint.create(cairn, receiver);
  const idAt = (days: number): string => idBoundAt("msg", Date.now() - days * DAY_MS).padEnd(36, "0");
  const ids = [idAt(31), idAt(29)];
  for (const older of ids) {
    const { id } = await endpoint.client.test(endpoint.id);
    await cairn.sql(`update webhook_deliveries set id = '${older}' where id = '${id}'`);
  }
  await cairn.server.runCron();
  expect(await endpoint.deliveries()).toMatchObject([{ id: ids[1] }]);

  await cairn.solve(QUICK_RUN);
  await cairn.server.admin.delete(`/v1/tenants/${cairn.tenant.id}`);
  expect([await cairn.rows("webhooks"), await cairn.rows("webhook_deliveries")]).toEqual([[], []]);
});
