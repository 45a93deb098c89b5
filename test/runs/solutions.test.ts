import { expect, it } from "vitest";
import { verifyReceipt } from "../../cli/verify.ts";
import { wordProblems } from "../../evals/generators/word-problems.ts";
import { readPrompt } from "../../evals/simulator/prompt.ts";
import { simulateReply } from "../../evals/simulator/reply.ts";
import { chain, PEARS, program } from "../support/solutions.ts";
import { Deployment, until } from "./deployment.ts";
import { engineEventsOf } from "./events.ts";
import { NEVER, simulated } from "./models.ts";

const cairn = new Deployment();
const [{ problem, expected }] = wordProblems({ count: 1, seed: 1, level: "medium" });
const asksForProgram = ({ body }): boolean => readPrompt(body.messages).outputs.includes("program");

it("answers a word problem by default from steps that a program confirmed, in its stream and its receipt too", async () => {
  const run = await cairn.solve({ problem });
  expect(run).toMatchObject({ answer: expected, strategy: "cr", verification: "checked", usage: { calls: 2 } });
  expect(new Set(run.steps.map(({ verified_by }) => verified_by))).toEqual(new Set(["agreement"]));

  const events = await engineEventsOf(cairn.api, run);
  const solutions = events.filter(({ type }) => type === "solution.proposed").map(({ data }) => data);
  expect(solutions).toMatchObject([
    { number: 1, kind: "chain", answer: expected },
    { number: 2, kind: "program", answer: expected },
  ]);
  expect(events.filter(({ type }) => type === "step.accepted").map(({ data }) => data)).toMatchObject(run.steps);

  const { body: receipt } = await cairn.api.get(`/v1/runs/${run.id}/receipt`);
  expect(verifyReceipt(receipt)).toMatchObject({ ok: true, verification: "checked", evidence: run.evidence });
  expect((await cairn.api.get("/v1/runs")).body.data).toMatchObject([{ evidence: run.evidence }]);
});

it.each([
  ["direct", "one_solution", 1],
  ["cot", "one_solution", 1],
  ["pal", "one_solution", 1],
  ["cot-sc", "one_kind_agrees", 3],
])("gives a run of %s the evidence %s", async (strategy, found, count) => {
  const { evidence, verification } = await cairn.solve({ problem, strategy });
  expect([evidence.class, evidence.solutions.length, verification]).toEqual([found, count, "none"]);
});

it("puts a run in which no two solutions agree in the review queue", async () => {
  cairn.model = (request) => (asksForProgram(request) ? program : chain)(request.index + 1);
  const { id } = await cairn.solve({ problem: PEARS, strategy: "cr" });
  const { body } = await cairn.api.get("/v1/runs?needs_review=true");
  expect(body.data).toMatchObject([{ id, evidence: { class: "no_agreement" }, usage: { calls: 5 } }]);
});

it("after a kill, asks again only for the solution that was in flight", async () => {
  cairn.model = (request) => (asksForProgram(request) ? NEVER : simulated()(request));
  const run = await cairn.begin({ problem });
  const transcript = async () => (await cairn.api.get(`/v1/runs/${run.id}/transcript`)).body.data;
  await until(async () => cairn.requests.length === 2 && (await transcript())[0].reply !== null);
  await cairn.restart(() => {
    cairn.model = simulated();
  });
  expect(await cairn.finished(run)).toMatchObject({ answer: expected, verification: "checked" });
  expect(cairn.requests.filter(asksForProgram)).toHaveLength(2);
  expect(cairn.requests).toHaveLength(3);
});

it("shows in an evaluation that cr mends a careless simulated model's chains", async () => {
  cairn.model = ({ body }) => simulateReply(body, { errorRate: 0.12, sameMistakeRate: 0.1 }).text;
  await cairn.api.post("/v1/datasets?name=stories&task=general", wordProblems({ count: 80, seed: 4, level: "medium" }));
  const arms = ["cot", "cr"].map((strategy) => ({ program: "general", strategy }));
  const { body: started } = await cairn.api.post("/v1/evaluations", { dataset: "stories", split: "all", arms });
  const read = async () => (await cairn.api.get(`/v1/evaluations/${started.id}`)).body;
  await until(async () => (await read()).status !== "running");
  const [cot, cr] = (await read()).arms;
  expect(cr.accuracy).toBeGreaterThan(cot.accuracy + 0.05);
});
