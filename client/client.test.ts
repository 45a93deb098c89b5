import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { CairnClient } from "./index.ts";

/** A client of a server that gives these answers in turn. */
async function clientOf(...answers) {
  const requests = [];
  const server = createServer((request, response) => answers[requests.push(request) - 1](response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const [url, waits] = [`http://127.0.0.1:${server.address().port}/`, []];
  const client = new CairnClient({ url, apiKey: "key", maxWaitSeconds: 2, onWait: ({ code }) => waits.push(code) });
  return { client, requests, waits };
}

const json = (status, body) => (response) => response.writeHead(status).end(JSON.stringify(body));
const event = (id, type) => `id: ${id}\nevent: ${type}\ndata: {"n":${id}}\n\n`;
const hangUp = (response) => response.destroy();

test("events resume after the last whole one", async () => {
  const { client, requests } = await clientOf(
    (response) => response.end(`${event(1, "run.started")}: alive\n\nid: 2\nevent: step.acc`),
    json(503, { error: { code: "unavailable", message: "Later." } }),
    (response) => response.write(event(2, "step.accepted") + event(3, "run.finished")),
  );
  const events = await Array.fromAsync(client.runs.events("run_1"));
  expect(events.map(({ id, data }) => [id, data.n])).toEqual([1, 2, 3].map((n) => [n, n]));
  expect(requests.map(({ headers }) => headers["last-event-id"])).toEqual([undefined, "1", "1"]);
});

test("reconnecting is bounded", async () => {
  const { client, requests } = await clientOf(hangUp, hangUp);
  const events = Array.fromAsync(client.runs.events("run_1", { reconnects: 1 }));
  await expect(events).rejects.toMatchObject({ code: "connection_failed", status: null });
  expect(requests).toHaveLength(2);
});

test("a refusal is thrown with its code and request id, and is not tried again", async () => {
  const error = { code: "not_found", message: "No such run.", param: "id", request_id: "req_1" };
  const { client, requests } = await clientOf(json(404, { error }));
  await expect(Array.fromAsync(client.runs.events("a/b?c"))).rejects.toMatchObject({
    name: "CairnError",
    code: "not_found",
    message: "No such run.",
    status: 404,
    param: "id",
    requestId: "req_1",
  });
  expect(requests.map(({ url }) => url)).toEqual(["/v1/runs/a%2Fb%3Fc/events"]);
});

test.each([200, 502])("a web page with status %i is not taken for Cairn", async (status) => {
  const { client } = await clientOf((response) => response.writeHead(status).end("<html>"));
  await expect(client.runs.get("run_1")).rejects.toMatchObject({ code: "unexpected_response", status });
});

test("a listing follows its cursor", async () => {
  const { client, requests } = await clientOf(
    json(200, { data: [1], next_cursor: "a+b" }),
    json(200, { data: [2], next_cursor: null }),
  );
  expect(await client.programs.list()).toEqual([1, 2]);
  expect(requests[1].url).toBe("/v1/programs?cursor=a%2Bb");
});

test("a listing that is cut short asks for no more than it lacks", async () => {
  const { client, requests } = await clientOf(
    json(200, { data: [1, 2], next_cursor: "a" }),
    json(200, { data: [3], next_cursor: "b" }),
  );
  expect(await client.datasets.items("d", "val", 3)).toEqual([1, 2, 3]);
  expect(requests[1].url).toBe("/v1/datasets/d/items?split=val&cursor=a&limit=1");
});

test.each(["", ".", ".."])("the id %j is refused before it reaches another route", async (id) => {
  const { client, requests } = await clientOf();
  const calls = [client.tenants.delete(id), client.tenants.createKey(id), Array.fromAsync(client.runs.events(id))];
  await Promise.all(calls.map((call) => expect(call).rejects.toMatchObject({ code: "invalid_request" })));
  expect(requests).toEqual([]);
});

const later =
  (status, code, seconds = 1) =>
  (response) =>
    response.writeHead(status, { "retry-after": seconds }).end(JSON.stringify({ error: { code, message: "Later." } }));
const finished = (response) => response.end(event(1, "run.finished"));
const completed = json(200, { status: "completed" });
const follow = (client) => Array.fromAsync(client.runs.events("run_1", { reconnects: 0 }));
const poll = (client) => client.evaluations.wait("evl_1");

test.each([
  ["following", follow, [finished]],
  ["polling", poll, [completed, completed]],
  ["cancelling", (client) => client.runs.cancel("run_1"), [completed]],
  [
    "a run with an idempotency key",
    (client) => client.runs.create({ problem: "x" }, { idempotencyKey: "k" }),
    [completed],
  ],
])("%s waits out a 429 and a 503", async (_, call, answers) => {
  const { client, requests, waits } = await clientOf(later(429, "rate_limited"), later(503, "unavailable"), ...answers);
  await call(client);
  expect(waits).toEqual(["rate_limited", "unavailable"]);
  expect(requests).toHaveLength(2 + answers.length);
});

test.each([
  ["a write", (client) => client.runs.create({ problem: "x" }), 1],
  ["the health check", (client) => client.health(), 1],
  ["polling, past the longest wait,", poll, 3],
  ["following, past the longest wait,", (client) => Array.fromAsync(client.runs.events("run_1")), 3],
])("%s throws at once, and says when to come back", async (_, call, seconds) => {
  const { client, waits } = await clientOf(later(503, "unavailable", seconds));
  await expect(call(client)).rejects.toMatchObject({ code: "unavailable", retryAfterSeconds: seconds });
  expect(waits).toEqual([]);
});

test("an abort ends a wait", async () => {
  const { client, requests, waits } = await clientOf(later(429, "rate_limited", 2));
  const stop = new AbortController();
  const events = Array.fromAsync(client.runs.events("run_1", { signal: stop.signal }));
  await expect.poll(() => waits).toHaveLength(1);
  stop.abort(new Error("Enough."));
  await expect(events).rejects.toThrow("Enough.");
  expect(requests).toHaveLength(1);
});
