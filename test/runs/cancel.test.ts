import { subscribe, unsubscribe } from "node:diagnostics_channel";
import type { IncomingMessage } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { Deployment, until } from "./deployment.ts";
import { eventsOf } from "./events.ts";
import { after, PUZZLE } from "./models.ts";

const cairn = Deployment.shared();
const CANCELLED = { status: "cancelled", stop_reason: "cancelled", answer: null, steps: [{ id: "s1" }] };

/** The requests that reach an HTTP server in this process, as the model's is. */
function watchConnections(): IncomingMessage[] {
  const seen: IncomingMessage[] = [];
  const note = (message: unknown): number => seen.push((message as { request: IncomingMessage }).request);
  subscribe("http.server.request.start", note);
  onTestFinished(() => void unsubscribe("http.server.request.start", note));
  return seen;
}

it("hangs up on the call in flight, keeps the steps and tells followers", async () => {
  const connections = watchConnections();
  cairn.model = after(1);
  const run = await cairn.begin(PUZZLE);
  const following = eventsOf(cairn.api, run);
  await until(() => cairn.requests.length === 2);
  const socket = connections.findLast(({ url }) => url?.endsWith("/chat/completions"))?.socket;
  expect(socket?.destroyed).toBe(false);

  const { body } = await cairn.api.post(`/v1/runs/${run.id}/cancel`);
  expect(body).toMatchObject({ ...CANCELLED, usage: { calls: 2, estimated: true } });
  expect((await following).at(-1)?.data).toEqual(body);
  await until(() => socket?.destroyed === true);
  expect(cairn.requests).toHaveLength(2);
});

// The longer wait outlasts an alarm, so the object sleeps through it.
it.each(["300", "3000"])("cuts short a Retry-After of %s s", async (seconds) => {
  cairn.model = after(1, () => ({ status: 429, headers: { "retry-after": seconds } }));
  const run = await cairn.begin({ ...PUZZLE, limits: { max_seconds: 7200 } });
  await until(async () => Boolean((await cairn.api.get(`/v1/runs/${run.id}/transcript`)).body.data[1]?.error));
  expect((await cairn.api.post(`/v1/runs/${run.id}/cancel`)).body).toMatchObject(CANCELLED);
  expect(cairn.requests).toHaveLength(2);
});

it("changes nothing after the end, not even the session's next run", async () => {
  const first = await cairn.solve(PUZZLE);
  cairn.model = after(0);
  const second = await cairn.begin({ ...PUZZLE, problem: "4 9 10 13", session_id: first.session_id });
  expect((await cairn.api.post(`/v1/runs/${first.id}/cancel`)).body).toEqual(first);
  expect((await cairn.read(second)).status).toBe("running");
  expect((await cairn.api.post(`/v1/runs/${second.id}/cancel`)).body.status).toBe("cancelled");
});
