import { expect, it } from "vitest";
import { Deployment } from "./deployment.ts";
import { parseEvents } from "./events.ts";
import { after, PUZZLE, simulated } from "./models.ts";

const cairn = Deployment.shared();
const KEY = { "Idempotency-Key": "order-1" };

it("gives twins that arrive at once one run", async () => {
  const replies = await Promise.all(Array.from({ length: 8 }, () => cairn.api.post("/v1/runs", PUZZLE, KEY)));
  const run = replies[0]?.body;
  expect(replies.map(({ status, body }) => [status, body])).toEqual(replies.map(() => [200, run]));
  expect(cairn.requests).toHaveLength(run.usage.calls);
  expect(await cairn.rows("sessions")).toHaveLength(1);
});

it("minds neither the order of fields nor how the answer is delivered", async () => {
  const first = await cairn.api.post("/v1/runs", { ...PUZZLE, metadata: { a: 1, b: 2 } }, KEY);
  const again = await cairn.api.post("/v1/runs", { metadata: { b: 2, a: 1 }, stream: true, ...PUZZLE }, KEY);
  expect(parseEvents(again.body).at(-1)?.data).toEqual(first.body);
});

it("refuses another body, but not another tenant", async () => {
  const first = await cairn.api.post("/v1/runs", PUZZLE, KEY);
  const changed = await cairn.api.post("/v1/runs", { ...PUZZLE, user: "u" }, KEY);
  expect([changed.status, changed.body.error.code]).toEqual([409, "idempotency_conflict"]);
  const theirs = await (await cairn.server.newTenant()).api.post("/v1/runs", PUZZLE, KEY);
  expect(theirs.status).toBe(200);
  expect(theirs.body.id).not.toBe(first.body.id);
});

it("does not use up the key of a refused request", async () => {
  cairn.model = after(0);
  const { id, session_id } = await cairn.begin(PUZZLE);
  expect((await cairn.api.post("/v1/runs", { ...PUZZLE, session_id }, KEY)).status).toBe(409);
  await cairn.api.post(`/v1/runs/${id}/cancel`);
  cairn.model = simulated();
  expect((await cairn.api.post("/v1/runs", { ...PUZZLE, session_id }, KEY)).body.status).toBe("completed");
});
