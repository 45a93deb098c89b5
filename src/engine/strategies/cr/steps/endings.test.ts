import { describe, expect, it } from "vitest";
import {
  type InProcessOptions,
  runInProcess,
  scriptedModel,
  sessionWith,
  testModel,
} from "../../../../../test/support/engine.ts";
import { inputsOf, invalid, misses, proposes, VALID } from "../../../../../test/support/script.ts";
import { MAX_SESSION_STEPS } from "../../../domain/limits.ts";
import type { RunResult } from "../../../result.ts";
import { systemClock } from "../../../runtime/clock.ts";

const problem = "Who is the youngest?";
const ONE_STEP = [proposes("c1: A."), VALID, misses("More.")];
const BEST_EFFORT = "Reasoning: A guess.\nAnswer: Kim";
const UNANSWERED = { status: "incomplete", answer: null, verification: "none" };

async function play(script: string[], options: Partial<InProcessOptions> = {}): Promise<RunResult> {
  const { result } = await runInProcess({ problem, model: scriptedModel(script), ...options });
  expect(result.usage.calls).toBe(script.length);
  return result;
}

it("completes with gaps and no answer where the problem does not give enough", async () => {
  const report = "Explanation: No ages.\nStatus: insufficient\nMissing: Lev's age.";
  expect(await play([proposes("c1: A."), VALID, report])).toMatchObject({
    status: "completed",
    stop_reason: "insufficient_information",
    answer: null,
    gaps: ["Lev's age."],
    verification: "none",
  });
});

describe("a best effort", () => {
  const puzzle = { task: "game24", problem: "8 3 8 3" } as const;

  it("works from the accepted steps at the cap, and is incomplete where nothing can check it", async () => {
    const model = scriptedModel([...ONE_STEP, BEST_EFFORT]);
    const { result } = await runInProcess({ problem, model, limits: { max_iterations: 1 } });
    expect(result).toMatchObject({ ...UNANSWERED, stop_reason: "max_iterations", answer: "Kim", gaps: ["More."] });
    expect(inputsOf(model, 3).accepted_steps).toBe("s1: A.");
  });

  it("comes after iterations in a row that gained nothing", async () => {
    const idle = [proposes("c1: B."), invalid("No."), proposes("c1: A."), "", proposes()];
    const result = await play([proposes(), ...ONE_STEP, ...idle, BEST_EFFORT]);
    expect(result).toMatchObject({ stop_reason: "stuck", answer: "Kim", usage: { iterations: 6 } });
  });

  it("waits while a checker refuses something new, but not for a repeat", async () => {
    const moves = ["8 + 3 = 12", "8 + 3 = 13", "8 + 3 = 13"].map((move) => proposes(move));
    const result = await play([...moves, "Answer: 8 * 3"], { ...puzzle, config: { cr: { stuck_after: 1 } } });
    expect(result).toMatchObject({ stop_reason: "stuck", usage: { iterations: 3 } });
  });

  it.each([
    ["8 / (3 - 8 / 3)", { status: "completed", stop_reason: "answered", verification: "proved" }],
    ["8 * 3", { ...UNANSWERED, stop_reason: "max_iterations" }],
  ])("of %s is put to the task's check", async (answer, expected) => {
    const limits = { max_iterations: 1 };
    expect(await play([proposes(), `Answer: ${answer}`], { ...puzzle, limits })).toMatchObject(expected);
  });

  it("is not made where the budget does not allow it", async () => {
    expect(await play(ONE_STEP, { limits: { max_iterations: 1, max_calls: 3 } })).toMatchObject(UNANSWERED);
  });

  it("fails the run only if nothing that the model said could be read", async () => {
    const limits = { max_iterations: 1 };
    expect(await play(["", ""], { limits })).toMatchObject({ status: "failed", error: { code: "reply_unreadable" } });
    expect(await play([...ONE_STEP, ""], { limits })).toMatchObject({ ...UNANSWERED, steps: [{ id: "s1" }] });
  });
});

describe("a limit", () => {
  it("on calls keeps the verdicts that were paid for", async () => {
    const script = [proposes("c1: A.", "c2: B.", "c3: C."), VALID, VALID];
    expect(await play(script, { limits: { max_calls: 3 } })).toMatchObject({
      ...UNANSWERED,
      stop_reason: "max_calls",
      steps: [{ claim: "A." }, { claim: "B." }],
    });
  });

  it.each([{ max_tokens: 50 }, { max_cost_usd: 0.000_01 }])("of %o stops even the first call", async (limits) => {
    const model = scriptedModel([], { prices: { input: 1, output: 1 } });
    expect(await play([], { model, limits })).toMatchObject({ ...UNANSWERED, stop_reason: Object.keys(limits)[0] });
  });

  it("on seconds stops the next call", async () => {
    const model = scriptedModel(ONE_STEP);
    const clock = { ...systemClock, now: () => model.requests.length * 10_000 };
    const result = await play(ONE_STEP, { model, clock, limits: { max_seconds: 25 } });
    expect(result).toMatchObject({ ...UNANSWERED, stop_reason: "max_seconds", steps: [{ id: "s1" }] });
  });

  it("on a session's steps is never passed", async () => {
    const result = await play([proposes("c1: A.", "c2: B."), VALID, VALID], {
      earlierRuns: sessionWith(MAX_SESSION_STEPS - 1),
    });
    expect(result).toMatchObject({ ...UNANSWERED, stop_reason: "max_session_steps", steps: [{ claim: "A." }] });
  });

  it("does not hide that the steps rest on a weak Verifier", async () => {
    const model = scriptedModel(ONE_STEP, { weakVerifier: true });
    const { warnings } = await play(ONE_STEP, { model, limits: { max_calls: 3 } });
    expect(warnings).toEqual([expect.stringContaining("weak_verifier")]);
  });
});

it("keeps its steps when it is cancelled", async () => {
  const cancel = new AbortController();
  const scripted = scriptedModel(ONE_STEP);
  const model = testModel((request, options) => {
    if (scripted.requests.length === 2) cancel.abort();
    return scripted.attempt(request, options);
  });
  const result = await play(ONE_STEP, { model, cancelled: cancel.signal });
  expect(result).toMatchObject({ status: "cancelled", answer: null, steps: [{ id: "s1" }] });
});

it("keeps its steps when the model fails for good", async () => {
  const failure = { code: "model_unavailable", message: "It is down.", retry_in_ms: null } as const;
  const { result } = await runInProcess({ problem, model: scriptedModel([...ONE_STEP, { failure, tokens: null }]) });
  expect(result).toMatchObject({ status: "failed", error: { code: "model_unavailable" }, steps: [{ id: "s1" }] });
});
