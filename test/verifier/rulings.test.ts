import { expect, it } from "vitest";
import { Deployment } from "../runs/deployment.ts";
import { endless, QUESTION } from "../runs/models.ts";
import { VALID } from "../support/script.ts";

const cairn = Deployment.shared();
const CASE = { problem: "What is 2 + 2?", candidate: "2 + 2 = 5" };
const rule = (cases: object[], version = 1) =>
  cairn.api.post(`/v1/programs/general/versions/${version}/rulings`, { cases });

it("sends the very request that a run of that version sends", async () => {
  await cairn.useStepsMode();
  const config = { roles: { verifier: { instruction: "Be stern.", temperature: 0.7 } } };
  await cairn.api.post("/v1/programs/general/versions", { config });
  cairn.model = endless(() => ["Kim is younger than Lee.", "So Kim is the youngest. | uses: c1"]);
  const run = await cairn.solve({ ...QUESTION, version: 2, limits: { max_calls: 3 } });
  const [first, candidate] = run.steps;
  await rule([{ problem: QUESTION.problem, steps: [first], candidate }], 2);
  await rule([{ problem: QUESTION.problem, steps: [first?.claim], candidate: candidate?.claim }], 2);
  const [served, ...asked] = cairn.requests.slice(2).map(({ body }) => body);
  expect(JSON.stringify(served)).toContain("Be stern.");
  expect(asked).toEqual([served, served]);
});

it("takes a null field of a problem as left out, as a run does", async () => {
  cairn.model = () => VALID;
  const { body } = await rule([{ ...CASE, problem: { text: CASE.problem, documents: null } }]);
  expect(body.rulings).toMatchObject([{ ruling: "accepted" }]);
});

it("puts no checker in front, retries, and counts every attempt in the tenant's usage", async () => {
  cairn.model = ({ index }) => (index === 0 ? { status: 503 } : VALID);
  expect((await rule([CASE])).body.rulings).toMatchObject([{ ruling: "accepted", usage: { calls: 2 } }]);
  expect((await cairn.api.get("/v1/usage")).body.data).toMatchObject([{ runs: 0, calls: 2 }]);
});

it("tells an unreadable reply and a provider's error from a rejection, case by case", async () => {
  const replies = { first: "Reason: No.\nVerdict: invalid", second: "Bananas.", third: { status: 401 } };
  cairn.model = ({ body }) =>
    Object.entries(replies).find(([word]) => body.messages.at(-1)?.content.includes(`The ${word} one`))?.[1] ?? VALID;
  const { body } = await rule(Object.keys(replies).map((word) => ({ ...CASE, candidate: `The ${word} one.` })));
  expect(body.rulings).toMatchObject([
    { ruling: "rejected", reason: "No.", error_code: null },
    { ruling: "unreadable", reason: expect.stringContaining("Bananas") },
    { ruling: "error", error_code: "model_unauthorized" },
  ]);
});

it.each([
  ["cases", Array(6).fill(CASE)],
  ["cases.1.problem", [{ ...CASE, problem: { txt: "a" } }]],
  ["cases.1.candidate", [{ ...CASE, candidate: " " }]],
  ["cases.1.candidate", [{ ...CASE, candidate: "x".repeat(100_001) }]],
  ["cases.1.candidate.depends_on", [{ ...CASE, candidate: { claim: "a", depends_on: ["s1"] } }]],
  ["cases.1.steps", [{ ...CASE, steps: ["a", { id: "s1", claim: "b" }] }]],
])("refuses bad %s before any call", async (param, cases) => {
  const { status, body } = await rule([CASE, ...cases]);
  expect([status, body.error.param, cairn.requests]).toEqual([400, expect.stringContaining(param), []]);
});
