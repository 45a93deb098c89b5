import { expect, test } from "vitest";
import { Deployment, until } from "../runs/deployment.ts";
import { clientOf, errorOf, runIn } from "./client.ts";
import { WAYS } from "./ways.ts";

const cairn = Deployment.shared();
const ASKED = { model: "math", input: "17 * 23" };
const answering = (): string => "Answer: 391";
const failModel = (): void => {
  cairn.model = () => ({ status: 401, body: { error: { message: "No." } } });
};
/** As a client that does not mark its retries. */
const post = (fields: object = {}) => cairn.open("/v1/responses", { body: { ...ASKED, ...fields } });
const runIdOf = async (reply: Promise<Response>): Promise<string | null> => {
  await (await reply).text();
  return (await reply).headers.get("Cairn-Run-Id");
};
const backdate = (column: string): Promise<unknown> =>
  cairn.sql(`update runs set ${column} = '2020-01-01T00:00:00.000Z' where tenant_id = '${cairn.tenant.id}'`);

function holdModel(): () => void {
  const { promise, resolve } = Promise.withResolvers<void>();
  cairn.model = () => promise.then(answering);
  return resolve;
}

test("a failed run is paid for once, whichever client retries it", async () => {
  failModel();
  await Promise.all(
    WAYS.map((way) => expect(way.open(cairn, { model: "math", maxRetries: 2 })("17 * 23")).rejects.toThrow("failed")),
  );
  const rows = await cairn.rows("runs");
  expect([rows.length, cairn.requests.length]).toEqual([WAYS.length, WAYS.length]);
  // The AI SDK and LangChain retry on both routes, at least where they do not stream.
  expect(rows.filter(({ retries }) => JSON.parse(String(retries))?.count === 2).length).toBeGreaterThanOrEqual(4);
});

test.each(WAYS)("$name gets a new run when it repeats one that succeeded", async (way) => {
  const ask = async () => (await way.open(cairn, { model: "math" })("17 * 23")).label.run_id;
  expect(await ask()).not.toBe(await ask());
});

test("a retry gets the same error, and a later request, a changed one or a new key gets a new run", async () => {
  failModel();
  const failed = await runIdOf(post());
  cairn.model = answering;
  const retried = await post();
  expect([retried.status, retried.headers.get("Cairn-Run-Id")]).toEqual([500, failed]);
  expect((await retried.json()).error).toMatchObject({ code: "run_failed", cairn: { id: failed } });

  expect((await post({ user: "another" })).status).toBe(200);
  const headers = { "Idempotency-Key": "new" };
  expect((await cairn.api.post("/v1/responses", ASKED, headers)).status).toBe(200);
  await backdate("finished_at");
  await cairn.sql(`update runs set retries = json_set(retries, '$.at', 0) where id = '${failed}'`);
  expect((await post()).status).toBe(200);
});

test("another tenant's failure is not given to the same request", async () => {
  failModel();
  await runIdOf(post());
  cairn.model = answering;
  const headers = { authorization: `Bearer ${(await cairn.server.newTenant()).apiKey}` };
  const init = { method: "POST", headers, body: JSON.stringify(ASKED) };
  expect((await fetch(`${cairn.server.url}/v1/responses`, init)).status).toBe(200);
});

test("the official client's first try always gets a new run", async () => {
  failModel();
  expect((await errorOf(clientOf(cairn).responses.create(ASKED))).status).toBe(500);
  cairn.model = answering;
  expect((await clientOf(cairn).responses.create(ASKED)).output_text).toBe("391");
});

test("the official client, having lost its connection, waits for the same run", async () => {
  const release = holdModel();
  const lost = new AbortController();
  const tries: RequestInit[] = [];
  const client = clientOf(cairn).withOptions({
    fetch: (url, init = {}) => fetch(url, tries.push(init) === 1 ? { ...init, signal: lost.signal } : init),
  });
  const reply = client.responses.create(ASKED).then(runIn);
  await until(() => cairn.requests.length > 0);
  lost.abort(new TypeError("fetch failed"));
  await until(async () => (await cairn.rows("runs", "retries is not null")).length > 0);
  release();
  expect(await reply).toMatchObject({ answer: "391" });
  expect([tries.length, (await cairn.rows("runs")).length]).toEqual([2, 1]);
});

test("an unmarked request joins the run that it began a while ago", async () => {
  const release = holdModel();
  const first = runIdOf(post());
  await until(() => cairn.requests.length > 0);
  await backdate("created_at");
  const second = runIdOf(post());
  await until(async () => (await cairn.rows("runs", "retries is not null")).length > 0);
  release();
  expect(await second).toBe(await first);
});
