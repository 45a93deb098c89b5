import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import type { Run } from "../../src/service/runs/schemas.ts";
import { Deployment, until } from "../runs/deployment.ts";
import { modelVars } from "../support/server.ts";

const QUICK = { program: "game24", problem: "4 9 10 13", strategy: "cot" };
const TRACE_ID = "0af7651916cd43dd8448eb211c80319c";

interface Received {
  request: IncomingMessage;
  response: ServerResponse;
  body: Buffer;
}

const received: Received[] = [];
let respond: (response: ServerResponse) => void;
const collector = createServer(async (request, response) => {
  received.push({ request, response, body: await buffer(request) });
  respond(response);
});
const address = (): string => `http://127.0.0.1:${(collector.address() as AddressInfo).port}`;
beforeAll(() => once(collector.listen(0, "127.0.0.1"), "listening").then(() => {}));
beforeEach(() => {
  received.length = 0;
  respond = (response) => response.end();
});
afterAll(() => collector.close().closeAllConnections());

let more: Record<string, string> = {};
const cairn = new Deployment((url) => ({
  ...modelVars(url),
  OTEL_EXPORTER_OTLP_ENDPOINT: `${address()}/otlp`,
  OTEL_EXPORTER_OTLP_HEADERS: "Authorization=Basic%20cGs6c2s=",
  ...more,
}));

const requestsFor = ({ id }: Run): Received[] => received.filter(({ body }) => body.includes(id));

async function causeOfDrop({ id }: Run): Promise<unknown> {
  const find = () => cairn.server.logs.find((line) => line.includes("trace.dropped") && line.includes(id));
  await until(() => find() !== undefined);
  return JSON.parse(String(find())).cause;
}

test("a run's trace is one request, with the operator's headers and without the problem", async () => {
  const run = await cairn.solve(QUICK);
  await until(() => received.length > 0);
  const { request, body } = received[0] ?? expect.unreachable();
  expect(request).toMatchObject({
    url: "/otlp/v1/traces",
    headers: { authorization: "Basic cGs6c2s=", "content-type": "application/x-protobuf" },
  });
  const holds = [run.id.replace("run_", ""), Buffer.from(QUICK.problem).toString("hex")];
  expect(holds.map((bytes) => body.includes(bytes, "hex"))).toEqual([true, false]);
  for (const name of ["invoke_agent game24", "chat simulator", "execute_tool check_answer"]) {
    expect(body.toString()).toContain(name);
  }
});

test("a traceparent is joined, one that is not sampled sends nothing, and a broken one is ignored", async () => {
  let session_id: string | undefined;
  const runs: Run[] = [];
  for (const end of ["b7ad6b7169203331-00", "b7ad6b7169203331-01", "nonsense"]) {
    const traceparent = `00-${TRACE_ID}-${end}`;
    const { body } = await cairn.api.post("/v1/runs", { ...QUICK, session_id }, { traceparent });
    session_id = body.session_id;
    runs.push(body);
  }
  // A session's traces go out in order.
  await until(() => requestsFor(runs[2] as Run).length > 0);
  const joined = runs.map((run) => requestsFor(run).map(({ body }) => body.includes(TRACE_ID, "hex")));
  expect(joined).toEqual([[], [true], [false]]);
});

test("while the collector hangs, a session's runs finish and it can be deleted", async () => {
  respond = () => {};
  const { session_id } = await cairn.solve(QUICK);
  await until(() => received.length === 1);
  // More than the connections that a Worker may wait on.
  for (let count = 0; count < 7; count++) {
    expect(await cairn.solve({ ...QUICK, session_id })).toMatchObject({ status: "completed" });
  }
  expect((await cairn.api.delete(`/v1/sessions/${session_id}`)).status).toBeLessThan(300);
  expect(received.map(({ response }) => response.closed)).toEqual([false]);
  received[0]?.response.end();
});

test("a reset and a 503 are tried again with the same spans, and then given up", async () => {
  respond = (response) => (received.length === 1 ? response.destroy() : response.writeHead(503).end());
  const run = await cairn.solve(QUICK);
  expect([run.status, await causeOfDrop(run)]).toEqual(["completed", 503]);
  expect(received.map(({ body }) => body)).toEqual(Array(3).fill(received[0]?.body));
});

test.each([401, 307])("a %i is neither tried again nor followed", async (status) => {
  respond = (response) => response.writeHead(status, { location: `${address()}/elsewhere` }).end();
  expect([await causeOfDrop(await cairn.solve(QUICK)), received.length]).toEqual([status, 1]);
});

test("a trace with much text is sent in several requests, with the run's own span last", async () => {
  more = { OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: "true" };
  await cairn.restart();
  cairn.model = ({ index }) => `Reasoning: ${"Well then. ".repeat(25_000)}\nAnswer: Person ${index}`;
  const { usage } = await cairn.solve({ problem: "Who is the youngest?", strategy: "cot-sc" });
  const calls = (): number =>
    Buffer.concat(received.map(({ body }) => body))
      .toString()
      .split("chat simulator").length - 1;
  await until(() => received.some(({ body }) => body.includes("invoke_agent")));
  expect(calls()).toBe(usage.calls);
  expect(received.length).toBeGreaterThan(1);
  expect(Math.max(...received.map(({ body }) => body.length))).toBeLessThan(1_010_000);
});

test("a bad setting fails no run, and the log names it", async () => {
  more = { OTEL_EXPORTER_OTLP_HEADERS: "Authorization: secret" };
  await cairn.restart();
  const run = await cairn.solve(QUICK);
  expect([run.status, await causeOfDrop(run)]).toEqual(["completed", expect.stringMatching(/^OTEL_\w+_HEADERS must/)]);
  expect([received, cairn.server.logs.join()]).toEqual([[], expect.not.stringContaining("secret")]);
});
