import { expect, it } from "vitest";
import { refusal } from "../api/shared-server.ts";
import { ended, needsReasoning, numbered, start } from "../evaluations/support.ts";
import { Canary } from "../rollouts/canary.ts";
import { Deployment, until } from "../runs/deployment.ts";
import { NEVER } from "../runs/models.ts";
import { modelVars } from "../support/server.ts";
import { Endpoint, QUICK_RUN } from "./endpoint.ts";
import { startReceiver } from "./receiver.ts";

const [receiver, unlisted] = [await startReceiver(), await startReceiver()];
const cairn = new Deployment((url) => ({ ...modelVars(url), WEBHOOK_HOSTS: receiver.host }));
const actions = async (): Promise<string[]> =>
  (await cairn.api.get("/v1/audit")).body.data.map(({ action }: { action: string }) => action).reverse();

it("sends a run that has ended as GET gives it, signed, to those of its tenant that asked", async () => {
  const all = await Endpoint.create(cairn, receiver);
  const others = [
    await Endpoint.create(cairn, receiver, ["run.needs_review", "rollout.decided"]),
    await Endpoint.create(cairn, receiver, undefined, await cairn.server.newTenant()),
  ];
  const run = await cairn.begin({ ...QUICK_RUN, metadata: { note: 'é "😀" \u2028 \ud800' } });
  const [event] = await all.events(1);
  expect(event).toEqual({ type: "run.finished", timestamp: expect.stringMatching(/Z$/), data: await cairn.read(run) });
  expect(await all.settled()).toMatchObject([
    { id: all.tries[0]?.headers["webhook-id"], subject_id: run.id, status: "delivered", attempts: 1, error: null },
  ]);
  for (const other of others) expect(await other.deliveries()).toEqual([]);

  cairn.model = () => NEVER;
  await cairn.api.post(`/v1/runs/${(await cairn.begin(QUICK_RUN)).id}/cancel`);
  expect((await all.events(2))[1]?.data).toMatchObject({ status: "cancelled" });
});

it("says that a run needs review, with the same body after it has had one", async () => {
  await cairn.api.post("/v1/programs/general/versions", { config: { min_verification: "proved" } });
  const endpoint = await Endpoint.create(cairn, receiver, ["run.needs_review"]);
  cairn.model = () => "Answer: 7";
  const run = await cairn.solve({ problem: "Say 7.", version: 2, strategy: "direct" });
  const [delivery] = await endpoint.settled();
  await cairn.api.post(`/v1/runs/${run.id}/feedback`, { score: 1 });
  await endpoint.client.retry(endpoint.id, String(delivery?.id));
  const [first, second] = await endpoint.events(2);
  expect(first).toMatchObject({ type: "run.needs_review", data: { id: run.id, needs_review: true, feedback: null } });
  expect(second).toEqual(first);
});

it("sends an evaluation's report and none of its runs, and forgets it with the evaluation", async () => {
  const endpoint = await Endpoint.create(cairn, receiver);
  cairn.model = needsReasoning;
  const path = await start(cairn, numbered(2));
  const report = await ended(cairn, path);
  expect(await endpoint.events(1)).toEqual([
    { type: "evaluation.finished", timestamp: expect.any(String), data: report },
  ]);
  expect(await endpoint.settled()).toMatchObject([{ subject_id: report.id }]);
  await cairn.api.delete(path);
  expect(await endpoint.deliveries()).toEqual([]);
});

it("sends each end of a rollout as it then stood, however late it arrives", async () => {
  const endpoint = await Endpoint.create(cairn, receiver, ["rollout.decided"]);
  const held = Promise.withResolvers<number>();
  endpoint.answer = () => held.promise;
  const alarmed = await Canary.start(cairn);
  for (let round = 0; round < 4; round++) {
    await alarmed.seed(14, { canaryPasses: false });
    await alarmed.analyze();
  }
  await endpoint.events(1);
  const undone = await Canary.start(cairn);
  await undone.send("pause");
  const ends = [(await undone.send("promote")).body, (await undone.send("rollback")).body];
  await undone.send("rollback");
  held.resolve(204);

  expect(await endpoint.settled()).toHaveLength(3);
  const sent = (await endpoint.events(3)).map(({ data }) => data);
  expect(sent).toEqual(expect.arrayContaining([await alarmed.read(), ...ends]));
  expect(ends).toMatchObject([{ status: "promoted" }, { status: "rolled_back" }]);
});

it("shows the secret once, and keeps it and the address's path out of the logs", async () => {
  const url = `${receiver.url}/hook?token=hush`;
  const { status, body } = await cairn.api.post("/v1/webhooks", { url, events: ["run.finished", "run.finished"] });
  const { secret, ...webhook } = body;
  expect([status, secret, webhook.events]).toEqual([201, expect.stringMatching(/^whsec_/), ["run.finished"]]);
  const path = `/v1/webhooks/${webhook.id}`;
  expect([(await cairn.api.get(path)).body, (await cairn.api.get("/v1/webhooks")).body.data]).toEqual([
    webhook,
    [webhook],
  ]);
  await cairn.solve(QUICK_RUN);
  await cairn.api.post(`${path}/test`);
  await until(() => receiver.received.filter((request) => url.endsWith(request.path)).length === 2);
  const changed = await cairn.api.patch(path, { events: ["rollout.decided"] });
  expect(changed.body).toMatchObject({ url, events: ["rollout.decided"], enabled: true });
  await cairn.api.delete(path);

  expect(await cairn.rows("webhook_deliveries")).toEqual([]);
  expect((await actions()).slice(-3)).toEqual(["webhook.created", "webhook.updated", "webhook.deleted"]);
  expect(JSON.stringify([cairn.server.logs, await cairn.rows("audit_entries")])).not.toMatch(/hush|whsec_/);
  expect(JSON.stringify(receiver.received)).not.toContain(secret);
});

it("tries a test once, and says how it went", async () => {
  const endpoint = await Endpoint.create(cairn, receiver, ["run.finished"]);
  const { client, id } = endpoint;
  expect(await client.test(id)).toMatchObject({ status: "delivered", response_status: 204, subject_id: id });
  expect(await endpoint.events(1)).toMatchObject([{ type: "webhook.test", data: await client.get(id) }]);
  endpoint.answer = () => 410;
  const failed = await client.test(id);
  expect(failed).toMatchObject({ status: "failed", error: "The receiver answered 410.", next_attempt_at: null });
  expect((await client.deliveries(id, { status: "failed" })).data).toEqual([failed]);
  expect((await client.get(id)).enabled).toBe(true);
});

it("reaches no host but the listed ones: not by its address, a change of it, a redirect or an older list", async () => {
  const events = ["run.finished"];
  const refused = await cairn.api.post("/v1/webhooks", { url: unlisted.url, events });
  expect([refusal(refused), refused.body.error.message]).toEqual([
    "400 invalid_request url",
    expect.stringContaining("WEBHOOK_HOSTS"),
  ]);
  const [redirected, delisted] = [await Endpoint.create(cairn, receiver), await Endpoint.create(cairn, receiver)];
  await expect(delisted.client.update(delisted.id, { url: unlisted.url })).rejects.toMatchObject({ param: "url" });
  redirected.answer = () => ({ location: unlisted.url });
  await cairn.sql(`update webhooks set url = '${unlisted.url}' where id = '${delisted.id}'`);
  await cairn.solve(QUICK_RUN);

  expect(await redirected.once(({ attempts }) => attempts > 0)).toMatchObject([
    { status: "pending", response_status: 307, error: expect.stringContaining("no redirect is followed") },
  ]);
  expect(await delisted.once(({ attempts }) => attempts > 0)).toMatchObject([
    { status: "pending", response_status: null, error: expect.stringContaining("WEBHOOK_HOSTS") },
  ]);
  expect((await delisted.client.test(delisted.id)).status).toBe("failed");
  expect(unlisted.received).toEqual([]);
});

it("holds a tenant to ten webhooks, even when they are asked for at once", async () => {
  const request = { url: receiver.url, events: ["rollout.decided"] };
  const replies = await Promise.all(Array.from({ length: 12 }, () => cairn.api.post("/v1/webhooks", request)));
  expect(replies.map(refusal).sort()).toEqual([...Array(10).fill("201"), ...Array(2).fill("409 too_many_webhooks")]);
  expect((await actions()).filter((action) => action === "webhook.created")).toHaveLength(10);
});
