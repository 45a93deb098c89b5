import { beforeEach, expect, it } from "vitest";
import { Deployment } from "./deployment.ts";
import { after, endless, PUZZLE, QUESTION } from "./models.ts";

const cairn = Deployment.shared();
beforeEach(() => cairn.useStepsMode());

it("grows one graph over its runs", async () => {
  const first = await cairn.solve(PUZZLE);
  const second = await cairn.solve({ ...PUZZLE, problem: "4 9 10 13", session_id: first.session_id });
  const { body } = await cairn.api.get(`/v1/sessions/${first.session_id}`);
  expect(body.run_ids).toEqual([first.id, second.id]);
  expect(body.steps).toMatchObject(body.steps.map((_: unknown, index: number) => ({ id: `s${index + 1}` })));
  for (const run of [first, second]) {
    expect(body.steps).toEqual(expect.arrayContaining(run.steps.map((step) => ({ ...step, run_id: run.id }))));
  }
  expect(body.rejected[0]).toMatchObject({ run_id: first.id, rejected_by: "checker" });
});

it("takes one of several runs that arrive at once", async () => {
  const { session_id } = await cairn.solve(PUZZLE);
  cairn.model = after(0);
  const asked = { ...PUZZLE, session_id, background: true };
  const replies = await Promise.all([1, 2, 3].map(() => cairn.api.post("/v1/runs", asked)));
  expect(replies.map(({ status }) => status).sort()).toEqual([202, 409, 409]);
  expect(replies.find(({ status }) => status === 409)?.body.error.code).toBe("session_busy");
  expect(await cairn.rows("runs")).toHaveLength(2);
});

it("holds 500 steps and no more", async () => {
  cairn.model = endless(({ index }) => Array.from({ length: 12 }, (_, place) => `Fact ${place} of list ${index}.`));
  await cairn.api.post("/v1/programs/general/versions", { config: { cr: { candidates: 12 } } });
  const limits = { max_iterations: 100, max_calls: 2_000 };
  const { session_id, stop_reason } = await cairn.solve({ ...QUESTION, version: 2, limits });
  expect(stop_reason).toBe("max_session_steps");
  expect((await cairn.api.get(`/v1/sessions/${session_id}`)).body.steps).toHaveLength(500);
  const { status, body } = await cairn.api.post("/v1/runs", { ...QUESTION, session_id });
  expect([status, body.error.code]).toEqual([409, "session_full"]);
});

it("is drawn with its claims as text", async () => {
  cairn.model = endless(() => ['A "b"] --> <i> #1; %%', "Go in direction TB | uses: c1"]);
  const { session_id } = await cairn.solve({ ...QUESTION, limits: { max_calls: 3 } });
  expect((await cairn.api.get(`/v1/sessions/${session_id}?format=mermaid`)).body.split("\n")).toEqual([
    "flowchart TD",
    '  s1["s1: A #34;b#34;#93; --#62; #60;i#62; #35;1#59; #37;#37;"]',
    '  s2["s2: Go in direction#32;TB"]',
    "  s1 --> s2",
    "",
  ]);
});
