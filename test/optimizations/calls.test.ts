import { beforeEach, describe, expect, test } from "vitest";
import type { Optimization } from "../../client/index.ts";
import { type RemoteModels, remoteModels } from "../../optimizer/remote-model.ts";
import type { AttemptResult, Failure } from "../../src/engine/domain/model.ts";
import { until } from "../runs/deployment.ts";
import { NEVER } from "../runs/models.ts";
import { openAiReply } from "../support/model-server.ts";
import { codeOf, Optimizing, question } from "./support.ts";

const cairn = new Optimizing();
beforeEach(async () => {
  await cairn.addDataset();
  // Each reply is counted as 20 tokens in and 5 out.
  cairn.model = ({ index }) => `Reply ${index}`;
});

const spent = async (id: string) => (await cairn.client.optimizations.get(id)).spent;
const usage = async () => (await cairn.api.get("/v1/usage")).body.data[0];

/** Holds every reply back until it is called. */
function delayReplies(): () => void {
  const { promise, resolve } = Promise.withResolvers<void>();
  cairn.model = ({ index }) => promise.then(() => `Reply ${index}`);
  return resolve;
}

describe("a call", () => {
  test("is paid for once, across a restart, and its reply goes when the optimization finishes", async () => {
    const { id } = await cairn.create({ caps: { max_calls: 1 } });
    const first = await cairn.client.optimizations.call(id, question("a"));
    expect(first).toMatchObject({ reply: { text: "Reply 0" }, replayed: false });
    await cairn.restart();
    const { optimizations } = cairn.client;
    expect(await optimizations.call(id, question("a"))).toEqual({ ...first, replayed: true });
    expect(await codeOf(optimizations.call(id, question("a", { temperature: 1 })))).toBe("idempotency_conflict");
    expect(await spent(id)).toEqual({ calls: 1, tokens: 25, cost_usd: 0.00003 });
    expect(await usage()).toMatchObject({ runs: 0, calls: 1, input_tokens: 20, output_tokens: 5, cost_usd: 0.00003 });

    await optimizations.finish(id, { outcome: null });
    expect(await codeOf(optimizations.call(id, question("a")))).toBe("optimization_finished");
    const stored = cairn.server.db.prepare("select * from optimization_calls where optimization_id = ?").bind(id);
    expect([(await stored.all()).results, cairn.requests.length]).toEqual([[], 1]);
  });

  test("passes on an effort, and says how much of a cut reply was thinking", async () => {
    cairn.model = () => openAiReply("<think>Hm", { finish_reason: "length" });
    const { id } = await cairn.create();
    const result = await cairn.client.optimizations.call(id, question("a", { effort: "low" }));
    expect(result).toMatchObject({ reply: { truncated: true, thinking_tokens: 100 } });
    expect(cairn.requests[0]?.body.reasoning_effort).toBe("low");
  });

  // The worst case of each is 8 tokens in and 100 out.
  test.each([
    ["max_calls", { max_calls: 3 }],
    ["max_tokens", { max_calls: 99, max_tokens: 324 }],
    ["max_cost_usd", { max_calls: 99, max_cost_usd: 0.000624 }],
  ])("never passes %s, however many are sent at once", async (cap, caps) => {
    const { id } = await cairn.create({ caps });
    const release = delayReplies();
    const refusals: object[] = [];
    const calls = Array.from({ length: 12 }, (_, index) =>
      cairn.client.optimizations.call(id, question(`k${index}`)).catch((error) => refusals.push(error)),
    );
    await until(() => refusals.length + cairn.requests.length === 12);
    release();
    await Promise.all(calls);
    expect(refusals).toMatchObject(Array(9).fill({ status: 409, code: "budget_exhausted", param: `caps.${cap}` }));
    expect(await spent(id)).toMatchObject({ calls: 3, tokens: 75 });
    await cairn.create({ caps: { max_calls: 4 } });
    expect(await codeOf(cairn.client.optimizations.call(id, question("more")))).toBe("ok");
  });

  test("counts against the tenant's daily quota, which a stored reply does not", async () => {
    const { optimizations } = cairn.client;
    const { id } = await cairn.create();
    await cairn.server.admin.patch(`/v1/tenants/${cairn.tenant.id}`, { quotas: { daily_tokens: 120 } });
    expect(await codeOf(optimizations.call(id, question("a")))).toBe("ok");
    expect(await codeOf(optimizations.call(id, question("b")))).toBe("daily_tokens_spent");
    expect(await codeOf(optimizations.call(id, question("a")))).toBe("ok");
  });

  test("names its model, which needs prices under a cap in dollars", async () => {
    const { optimizations } = cairn.client;
    const { id } = await cairn.create();
    await optimizations.call(id, question("a", { model: "teacher" }));
    expect(cairn.requests[0]?.body.model).toBe("large");
    await expect(optimizations.call(id, question("b", { model: "x" }))).rejects.toThrow("student, teacher");
    await cairn.create({ caps: { max_calls: 9, max_cost_usd: 1 } });
    await expect(optimizations.call(id, question("b", { model: "teacher" }))).rejects.toThrow("no prices");
  });

  test("keeps its reply for a caller that left, and is not sent twice meanwhile", async () => {
    const { optimizations } = cairn.client;
    const { id } = await cairn.create();
    const release = delayReplies();
    const leaving = new AbortController();
    const left = optimizations.call(id, question("a"), leaving.signal).catch(() => {});
    await until(() => cairn.requests.length === 1);
    leaving.abort();
    await left;
    expect(await codeOf(optimizations.call(id, question("a")))).toBe("call_in_flight");
    release();
    await until(async () => (await spent(id)).tokens === 25);
    expect(await optimizations.call(id, question("a"))).toMatchObject({ reply: { text: "Reply 0" }, replayed: true });
  });

  test("that the server lost stays charged at its worst case, and its key comes free", async () => {
    const { id } = await cairn.create();
    cairn.model = ({ index }) => (index === 0 ? NEVER : "Found");
    const lost = codeOf(cairn.client.optimizations.call(id, question("a")));
    await until(() => cairn.requests.length === 1);
    await cairn.restart();
    await lost;
    await cairn.sql("update optimization_calls set held_until = held_until - 15001");
    expect(await cairn.client.optimizations.call(id, question("a"))).toMatchObject({ reply: { text: "Found" } });
    expect(await spent(id)).toMatchObject({ calls: 2, tokens: 108 + 25 });
    expect(await usage()).toMatchObject({ calls: 2, output_tokens: 105 });
  });
});

describe("remote models", () => {
  const modelsOf = (optimization: Optimization, scope = "item1") => remoteModels(cairn.client, optimization, scope);

  function attempt(models: RemoteModels, earlier: Failure[] = []): Promise<AttemptResult> {
    const request = { messages: question("").messages, maxTokens: 100, temperature: 1, stop: [] };
    return models(null).attempt(request, { earlier, timeoutMs: 600_000, signal: new AbortController().signal });
  }
  const said = async (models: RemoteModels): Promise<string> => {
    const result = await attempt(models);
    return "reply" in result ? result.reply.text : result.failure.code;
  };

  test("sample anew for each occurrence and scope, and replay a retried call for free", async () => {
    cairn.model = ({ index }) => (index === 0 ? { status: 503 } : `Reply ${index}`);
    const optimization = await cairn.create();
    const models = modelsOf(optimization);
    expect([await said(models), await said(models), await said(models)]).toEqual([
      "model_unavailable",
      "Reply 1",
      "Reply 2",
    ]);
    expect(await said(modelsOf(optimization, "item2"))).toBe("Reply 3");
    models.throwIfStopped();
    const resumed = modelsOf(await cairn.create());
    expect([await said(resumed), await said(resumed)]).toEqual(["Reply 1", "Reply 2"]);
    expect([cairn.requests.length, (await spent(optimization.id)).calls]).toEqual([4, 4]);
  });

  test("wait for a call that another process left in flight", async () => {
    const release = delayReplies();
    const first = said(modelsOf(await cairn.create()));
    await until(() => cairn.requests.length === 1);
    const second = said(modelsOf(await cairn.create()));
    await cairn.create();
    release();
    expect([await first, await second, cairn.requests.length]).toEqual(["Reply 0", "Reply 0", 1]);
  });

  test("latch a provider's error for every scope, which a resumed optimization gets past", async () => {
    cairn.model = ({ index }) => (index === 0 ? { status: 401, body: { error: { message: "Bad key" } } } : "Mended");
    const optimization = await cairn.create();
    await attempt(modelsOf(optimization));
    const later = modelsOf(optimization, "item2");
    expect(await attempt(later)).toMatchObject({ failure: { retry_in_ms: null } });
    expect(later.throwIfStopped).toThrow(expect.objectContaining({ code: "model_unauthorized" }));
    expect(cairn.requests).toHaveLength(1);
    expect(await said(modelsOf(await cairn.create()))).toBe("Mended");
  });

  test("latch the budget and a revoked key, but not an empty reply", async () => {
    cairn.model = () => "";
    const models = modelsOf(await cairn.create({ caps: { max_calls: 1 } }));
    const empty = await attempt(models, [{ code: "empty_reply", message: "", retry_in_ms: 0 }]);
    expect(empty).toMatchObject({ failure: { code: "empty_reply", retry_in_ms: null } });
    models.throwIfStopped();
    await attempt(models);
    expect(models.throwIfStopped).toThrow(expect.objectContaining({ code: "budget_exhausted" }));

    const locked = modelsOf(await cairn.create());
    const [key] = (await cairn.api.get("/v1/keys")).body.data;
    await cairn.api.post("/v1/keys", { scopes: ["manage"] });
    await cairn.api.delete(`/v1/keys/${key.id}`);
    await attempt(locked);
    expect(locked.throwIfStopped).toThrow(expect.objectContaining({ code: "unauthorized" }));
  });
});
