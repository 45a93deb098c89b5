import { describe, expect, it } from "vitest";
import { codeProblems } from "../../../../evals/generators/index.ts";
import { answeringModel } from "../../../../test/support/answering.ts";
import {
  type InProcessOptions,
  type InProcessRun,
  pastRun,
  runInProcess,
  scriptedModel,
  simulatedModel,
  testModel,
} from "../../../../test/support/engine.ts";
import { answers, misses, proposes, VALID } from "../../../../test/support/script.ts";
import { configSchema } from "../../config.ts";
import type { AttemptResult } from "../../domain/model.ts";

const CAPITAL = "What is the capital of France?";
const SUM = "Kim has 3 boxes with 19 pears in each. How many pears are there?";
const band = {
  easy: { easy_below: 1, hard_above: 1 },
  medium: { easy_below: 0, hard_above: 1 },
  hard: { easy_below: 0, hard_above: 0 },
};
const MEDIUM = { config: { router: band.medium } };
const says = (answer: string): string => `Reasoning: It is plain.\nAnswer: ${answer}`;
const computes = (answer: string): string => `const answer = ${answer};`;
const loopFinds = (answer: string): string[] => [proposes("c1: It is well known."), VALID, answers(answer, "s1")];
const REFUSED: AttemptResult = {
  failure: { code: "model_unauthorized", message: "The key was refused.", retry_in_ms: null },
  tokens: null,
};

function solve(script: (string | AttemptResult)[], options: Partial<InProcessOptions> = {}): Promise<InProcessRun> {
  return runInProcess({ problem: SUM, strategy: "auto", model: scriptedModel(script), ...options });
}

describe("the cascade", () => {
  it("answers an easy question in one call", async () => {
    const { result } = await solve([says("Paris")], { problem: CAPITAL });
    expect(result).toMatchObject({
      status: "completed",
      answer: "Paris",
      verification: "none",
      needs_review: false,
      route: { path: ["cot"], strategy: "cot", reason: expect.stringContaining("easy") },
      usage: { calls: 1 },
    });
  });

  it("stops where a program agrees, and calls that no verification", async () => {
    const { result } = await solve([says("57 pears"), computes("3 * 19")], MEDIUM);
    expect(result).toMatchObject({
      answer: "57 pears",
      verification: "none",
      route: { path: ["cot", "pal"], strategy: "cot" },
    });
  });

  it("takes another sample, with another prompt, where there is nothing to compute", async () => {
    const model = scriptedModel([says("Paris"), says("paris.")]);
    const { result } = await solve([], { ...MEDIUM, problem: CAPITAL, model });
    expect(result).toMatchObject({ status: "completed", answer: "Paris", route: { path: ["cot", "cot"] } });
    expect(model.requests[1]?.messages).not.toEqual(model.requests[0]?.messages);
  });

  it("escalates where they disagree, and announces each turn", async () => {
    const { result, events } = await solve([says("56"), computes("57"), ...loopFinds("57")], MEDIUM);
    const routes = events.flatMap(({ type, data }) => (type === "run.routed" ? [data] : []));
    expect(routes.map(({ path }) => path.join())).toEqual(["cot", "cot,pal", "cot,pal,cr"]);
    expect(result).toMatchObject({ answer: "57", verification: "judged", route: routes.at(-1) });
    expect(result.route).toMatchObject({ strategy: "cr", reason: "Two cheap answers disagree." });
  });

  it("proves a puzzle through its steps, with no chain of thought", async () => {
    const { result } = await solve([], { task: "game24", problem: "4 9 10 13", model: simulatedModel() });
    expect(result).toMatchObject({ verification: "proved", route: { path: ["cr"] }, steps: { length: 3 } });
  });

  it.each([
    ["game24", "1 1 1 1", "no solution"],
    ["logic", { premises_fol: ["P(a)"], conclusion_fol: "P(a)" }, "True"],
  ] as const)("calls no model where a checker of %s decides, however easy it looks", async (task, problem, answer) => {
    const { result } = await solve([], { task, problem, config: { router: band.easy } });
    expect(result).toMatchObject({ answer, verification: "proved", route: { path: ["cr"] }, usage: { calls: 0 } });
  });

  it("lets a follow-up build on the session's steps, where there are any", async () => {
    const factored = [proposes("c1: 12 = 2^2 * 3"), VALID, answers("2^2 * 3", "s1")];
    const earlier = await pastRun({ problem: "Factor 12.", model: scriptedModel(factored) });
    const problem = "What is the LCM of 12 and 18?";
    const script = [proposes("c1: 2^2 * 3^2 = 36 | uses: s1"), VALID, answers("36", "s2")];
    const { result } = await solve(script, { problem, earlierRuns: [earlier] });
    expect(result).toMatchObject({ answer: "36", route: { path: ["cr"] }, steps: [{ id: "s1" }, { id: "s2" }] });
    const alone = await solve([says("36")], { problem, earlierRuns: [{ ...earlier, steps: [] }] });
    expect(alone.result.route?.path).toEqual(["cot"]);
  });

  it("gives no route under another strategy", async () => {
    expect((await solve([says("57")], { strategy: "cot" })).result.route).toBeNull();
  });
});

describe("a check of the cheap answer", () => {
  const check = `function check(problem, answer) { return answer === "57" || "Count again."; }`;
  const schema = { type: "integer" };
  const checks = {
    "the task's": { task: "math", problem: "What is 3 * 19?", config: { router: band.medium } },
    "the version's own": { config: { router: band.medium, task: { check } } },
  } as const;

  it.each(Object.entries(checks))(
    "%s stops the run where it passes, and escalates where it refutes",
    async (_, given) => {
      const passed = await solve([says("57")], given);
      expect(passed.result.route?.path).toEqual(["cot"]);
      expect(passed.result.verification).toBe("task" in given ? "proved" : "checked");
      const refuted = await solve([says("56"), ...loopFinds("57")], given);
      expect(refuted.result).toMatchObject({ answer: "57", route: { path: ["cot", "cr"], strategy: "cr" } });
    },
  );

  it("is the caller's tests, for code", async () => {
    const problem = codeProblems({ count: 1, level: "easy" })[0]?.problem;
    const { result } = await solve([], { ...MEDIUM, task: "code", problem, model: simulatedModel() });
    expect(result).toMatchObject({ verification: "proved", route: { path: ["cot"] } });
  });

  it("can be a schema, which refutes but never proves", async () => {
    const given = { ...MEDIUM, problem: { text: SUM, answer_schema: schema } };
    const broken = await solve([says("many"), says("lots"), ...loopFinds("57")], given);
    expect(broken.result).toMatchObject({ output: 57, route: { path: ["cot", "cr"] } });
    const fitting = await solve([says("57"), computes("57")], given);
    expect(fitting.result).toMatchObject({ output: 57, verification: "none", route: { path: ["cot", "pal"] } });
  });

  it("keeps a refuted answer from ever coming back", async () => {
    const { result } = await solve([says("56")], { ...checks["the task's"], limits: { max_calls: 1 } });
    expect(result).toMatchObject({ stop_reason: "max_calls", answer: null, route: { path: ["cot", "cr"] } });
  });
});

describe("when something goes wrong", () => {
  const cutOff: AttemptResult = {
    reply: { text: "Reasoning: First,", reasoning: null, truncated: true },
    tokens: null,
  };
  const disagreement = [says("56"), computes("57")];

  it("escalates a reply that cannot be read, and warns of it", async () => {
    const { result } = await solve([cutOff, ...loopFinds("Paris")], { problem: CAPITAL });
    expect(result).toMatchObject({ answer: "Paris", route: { path: ["cot", "cr"] } });
    expect(result.warnings).toEqual([expect.stringContaining("cut off")]);
  });

  it.each([
    [[], ["cot"]],
    [[says("56")], ["cot", "pal"]],
    [disagreement, ["cot", "pal", "cr"]],
  ])("fails at once on the provider's error, after %j", async (before, path) => {
    const { result } = await solve([...before, REFUSED], MEDIUM);
    expect(result).toMatchObject({ status: "failed", answer: null, route: { path, strategy: path.at(-1) } });
  });

  it.each([
    ["max_calls", [says("56")], { max_calls: 1 }, ["cot", "pal"]],
    ["max_calls", [says("56"), "const answer = missing;"], { max_calls: 2 }, ["cot", "pal"]],
    ["max_calls", disagreement, { max_calls: 2 }, ["cot", "pal", "cr"]],
    ["stuck", [...disagreement, cutOff, cutOff], { max_iterations: 1 }, ["cot", "pal", "cr"]],
  ])("returns the unrefuted cheap answer as a best effort, on %s", async (stop_reason, script, limits, path) => {
    const { result } = await solve(script, { ...MEDIUM, limits });
    expect(result).toMatchObject({ status: "incomplete", stop_reason, answer: "56", verification: "none" });
    expect(result.route).toMatchObject({ path, strategy: "cot", reason: expect.stringContaining("did no better") });
  });

  it("does not put a guess in place of a finding that the problem gives too little", async () => {
    const finding = "Explanation: No.\nStatus: insufficient\nMissing: The number of boxes.";
    const { result } = await solve([...disagreement, proposes("c1: It is unclear."), VALID, finding], MEDIUM);
    expect(result).toMatchObject({ stop_reason: "insufficient_information", answer: null, route: { strategy: "cr" } });
  });

  it("keeps the route, and no answer, of a cancelled run", async () => {
    const cancel = new AbortController();
    const script = scriptedModel(disagreement);
    const model = testModel((request, options) => {
      if (script.requests.length === 1) cancel.abort();
      return script.attempt(request, options);
    });
    const { result } = await solve([], { ...MEDIUM, model, cancelled: cancel.signal });
    expect(result).toMatchObject({ status: "cancelled", answer: null, route: { path: ["cot", "pal", "cr"] } });
  });
});

it.each([
  ["easy", {}, 10],
  ["medium", {}, 15],
  ["hard", {}, 25],
  ["hard", { max_iterations: 3 }, 3],
  ["easy", { max_iterations: 40 }, 10],
] as const)("caps the loop of a problem that is %s, with limits %j, at %i", async (name, limits, iterations) => {
  const rounds = Array.from({ length: iterations }, (_, index) => [
    proposes(`c1: Fact ${index}.`),
    VALID,
    misses("More."),
  ]);
  const script = [...(name === "hard" ? [] : [says("56")]), ...rounds.flat(), says("57")];
  const { result } = await solve(script, { config: { router: band[name], min_verification: "judged" }, limits });
  expect(result).toMatchObject({ stop_reason: "max_iterations", answer: "57", usage: { iterations } });
});

describe("min_verification", () => {
  it.each([
    ["auto", "none", "none", false],
    ["auto", "judged", "judged", false],
    ["auto", "checked", "judged", true],
    ["cot", "judged", "none", true],
    ["cr", "proved", "judged", true],
  ] as const)("under %s, %s gives %s", async (strategy, min_verification, verification, needs_review) => {
    const given = { problem: CAPITAL, strategy, config: { min_verification }, model: answeringModel(() => "Paris") };
    expect((await solve([], given)).result).toMatchObject({ status: "completed", verification, needs_review });
  });

  it("marks a run that failed", async () => {
    const { result } = await solve([REFUSED], { config: { min_verification: "judged" } });
    expect(result).toMatchObject({ status: "failed", needs_review: true });
  });

  it("keeps a checked answer that the loop could not improve on", async () => {
    const config = { min_verification: "proved", task: { check: "() => true" } };
    const { result } = await solve([says("Paris")], { problem: CAPITAL, config, limits: { max_calls: 1 } });
    expect(result).toMatchObject({ status: "completed", verification: "checked", needs_review: true });
    expect(result.route).toMatchObject({ path: ["cot", "cr"], strategy: "cot" });
  });
});

it("refuses thresholds in the wrong order", () => {
  const { error } = configSchema("general").safeParse({ router: { easy_below: 0.9 } });
  expect(error?.issues).toMatchObject([
    { path: ["router", "easy_below"], message: expect.stringContaining("hard_above") },
  ]);
});
