import { expect, it } from "vitest";
import { setUp } from "../../evals/bench/optimizer-scenarios.ts";
import { InProcess } from "../../optimizer/in-process.ts";
import { optimize } from "../../optimizer/optimize.ts";
import { gainOf, scoreOf } from "../../optimizer/search/merit.ts";
import { Runner } from "../../optimizer/search/runner.ts";
import type { Example } from "../../optimizer/workbench.ts";
import type { Model } from "../../src/engine/domain/model.ts";
import { scriptedModel, simulatedModel } from "../support/engine.ts";

const byRubric = (items: Example[]): Example[] =>
  items.map((item) => ({ ...item, expected: `llm-rubric: Gives ${item.expected} as the count.` }));

function prepared(judge: Model) {
  const { job, model, test } = setUp(
    {
      simulator: { heedsPrompts: true, weaknessRate: 1 },
      config: { strategy: "cot", task: { grader: { model: "judge" } } },
      sizes: { train: 60, val: 20, test: 30 },
      calls: 600,
    },
    1,
  );
  Object.assign(job, { train: byRubric(job.train), val: byRubric(job.val) });
  return { job, workbench: new InProcess(job, (name) => (name === "judge" ? judge : model), byRubric(test)) };
}

it("improves a program whose items only a model can grade, within its cap", async () => {
  const { job, workbench } = prepared(simulatedModel({}, { name: "judge" }));
  const { outcome, gate, winner, stages } = await optimize(job, workbench);
  expect({ outcome, gate }).toMatchObject({
    outcome: "improved",
    gate: { items: 30, live: { model_graded: 30, per_run: { calls: 1 } }, candidate: { model_graded: 30 } },
  });
  expect([winner.task, stages[0]?.val.model_graded]).toEqual([job.live.task, stages[0]?.val.items]);
  expect(workbench.calls).toBeLessThanOrEqual(600);
});

it("grades a candidate by the live grader, and counts no unreadable verdict against it", async () => {
  const { job, workbench } = prepared(scriptedModel(["Verdict: correct", "Hard to say."], { name: "judge" }));
  const candidate = { ...job.live, task: { ...job.live.task, grader: undefined } };
  const [item] = job.val as [Example];
  const runner = new Runner(job, workbench);
  const [first, again] = [await runner.run(job.live, item), await runner.run(candidate, item)];
  expect([first.correct, again.correct, runner.meter.spent.calls]).toEqual([true, true, 2]);
  const unread = await new Runner(job, workbench).run(candidate, item);
  expect(scoreOf([first, unread])).toMatchObject({ items: 1, accuracy: 1, ungraded: 1 });
  expect(gainOf([unread], [first], 100).gain).toBe(0);
});
