import { describe, expect, it } from "vitest";
import { wordProblems } from "../../../../evals/generators/index.ts";
import { runInProcess, scriptedModel, simulatedModel, testModel } from "../../../../test/support/engine.ts";
import { withShuffledReplies } from "../../../../test/support/faults.ts";
import { answers, inputsOf, misses, proposes, VALID } from "../../../../test/support/script.ts";
import { Random } from "../../../lib/random.ts";

const problem = "Who is the youngest?";
const STEP = proposes("c1: A fact.");
const LACKS = "Explanation: No ages.\nStatus: insufficient\nMissing: The ages.";
const times = (count: number, reply: string): string[] => Array(count).fill(reply);

describe("branches", () => {
  const config = { cr: { branches: 3 } };
  const reaching = (...reports: string[]): string[] => [...times(3, STEP), ...times(3, VALID), ...reports];

  it("vote, each from its own steps and prompt, and agreement verifies nothing", async () => {
    const model = scriptedModel(reaching(answers("Jo", "s1"), answers("Kim", "s2"), answers("kim", "s3")));
    const { result, events } = await runInProcess({ problem, config, model });
    expect(result).toMatchObject({ answer: "Kim", verification: "judged", steps: [{ id: "s2" }] });
    expect(new Set([0, 1, 2].map((request) => inputsOf(model, request).approach)).size).toBe(3);
    expect(inputsOf(model, 7)).toEqual({ problem, accepted_steps: "s2: A fact." });
    expect(events.map(({ data }) => "branch" in data && data.branch).join("")).toBe("123123123");
  });

  it("say that the problem does not give enough where most of them find so", async () => {
    const model = scriptedModel(reaching(answers("Jo", "s1"), LACKS, LACKS));
    const { result } = await runInProcess({ problem, config, model });
    expect(result).toMatchObject({ stop_reason: "insufficient_information", answer: null });
  });

  it("stop once one is proved", async () => {
    const model = scriptedModel([proposes("c1: 6 + 4 = 10"), proposes("c1: 6 * 4 = 24"), proposes("c1: 6 - 4 = 2")]);
    const { result, events } = await runInProcess({ task: "game24", problem: { numbers: [6, 4] }, config, model });
    expect(result).toMatchObject({ answer: "6 * 4", verification: "proved", usage: { calls: 3 } });
    expect(events.at(-1)).toMatchObject({ type: "report.created", data: { branch: 2 } });
  });

  it("keep an answer that one reached before the budget ended", async () => {
    const model = scriptedModel(reaching(misses("More."), answers("Kim", "s2")));
    const { result } = await runInProcess({ problem, config, model, limits: { max_calls: 8 } });
    expect(result).toMatchObject({
      status: "completed",
      answer: "Kim",
      warnings: [expect.stringContaining("max_calls")],
    });
  });

  it("end at the budget, with all their steps, where none has an answer", async () => {
    const { result } = await runInProcess({
      problem,
      config,
      model: scriptedModel(reaching()),
      limits: { max_calls: 6 },
    });
    expect(result).toMatchObject({ stop_reason: "max_calls", answer: null, steps: { length: 3 } });
  });

  it("give no answer once the run is cancelled", async () => {
    const cancel = new AbortController();
    const script = scriptedModel(reaching(answers("Kim", "s1"), misses("More."), misses("More.")));
    const model = testModel((request, options) => {
      if (model.requests.length === 9) cancel.abort();
      return script.attempt(request, options);
    });
    const { result } = await runInProcess({ problem, config, model, cancelled: cancel.signal });
    expect(result).toMatchObject({ status: "cancelled", answer: null });
  });

  it("run under auto", async () => {
    const [item] = wordProblems({ count: 1, level: "hard" });
    const given = { problem: item?.problem, config: { ...config, min_verification: "checked" } };
    const { result, entries } = await runInProcess({ ...given, strategy: "auto", model: simulatedModel() });
    expect(result.answer).toBe(item?.expected);
    expect(entries.map(({ key }) => key)).toContain("cr/branch3/iteration1/propose#1");
  });

  it.each([1, 8])("have six calls in flight at most, with three Verifiers and %i of them", async (branches) => {
    const provider = withShuffledReplies(simulatedModel(), new Random(1));
    const flight = { now: 0, most: 0 };
    const model = testModel(async (request, options) => {
      flight.most = Math.max(flight.most, ++flight.now);
      return provider.attempt(request, options).finally(() => flight.now--);
    });
    const wide = { task: { lookahead: "model" }, cr: { branches, verifiers: [{}, {}, {}] } };
    await runInProcess({ task: "game24", problem: "4 7 8 8", config: wide, model });
    expect(flight.most).toBe(6);
  });
});

describe("hint rounds", () => {
  const rounds = (...given: string[]): string[] =>
    given.flatMap((answer, index) => [STEP, VALID, answers(answer, `s${index + 1}`)]);

  it("go on until two answers agree, and show the hints to the Proposer alone", async () => {
    const model = scriptedModel(rounds("Jo", "Kim", "Kim"));
    const { result, events } = await runInProcess({ problem, config: { cr: { hint_rounds: 5 } }, model });
    expect(result).toMatchObject({ answer: "Kim", verification: "judged", usage: { calls: 9 } });
    const hints = [0, 3, 6, 7, 8].map((request) => inputsOf(model, request).hints);
    expect(hints).toEqual([undefined, "Jo", "Jo\nKim", undefined, undefined]);
    expect(events.at(-1)?.data).toMatchObject({ round: 3 });
  });

  it("give the latest answer where none agree", async () => {
    const model = scriptedModel(rounds("Jo", "Kim"));
    const { result } = await runInProcess({ problem, config: { cr: { hint_rounds: 1 } }, model });
    expect(result.answer).toBe("Kim");
  });

  it("keep the first answer when the budget ends the second round", async () => {
    const given = { problem, config: { cr: { hint_rounds: 2 } }, limits: { max_calls: 4 } };
    const { result } = await runInProcess({ ...given, model: scriptedModel(rounds("Jo", "Kim")) });
    expect(result).toMatchObject({ status: "completed", answer: "Jo" });
  });

  it("are not needed after a proof", async () => {
    const given = { task: "game24", problem: { numbers: [6, 4] }, config: { cr: { hint_rounds: 2 } } } as const;
    const { result } = await runInProcess({ ...given, model: scriptedModel([proposes("c1: 6 * 4 = 24")]) });
    expect(result).toMatchObject({ verification: "proved", usage: { calls: 1 } });
  });
});
