import { afterEach, describe, expect, it, vi } from "vitest";
import { type InProcessOptions, runInProcess, scriptedModel, sessionWith } from "../../../../../test/support/engine.ts";
import { answers, decisions, inputsOf, invalid, misses, proposes, VALID } from "../../../../../test/support/script.ts";
import type { Task } from "../../../domain/task.ts";
import { TASKS } from "../../../tasks/index.ts";

/** The script must be used up, so each test also pins the number of calls. */
async function play(script: string[], options: Partial<InProcessOptions> = {}) {
  const model = scriptedModel(script);
  const run = await runInProcess({ problem: "Who is the youngest?", model, ...options });
  expect(run.result.usage.calls).toBe(script.length);
  return { ...run, model, decided: decisions(run.events) };
}

function extendTask(extension: Partial<Task>): void {
  const extended = { ...TASKS.general, ...extension } as typeof TASKS.general;
  vi.spyOn(TASKS, "general", "get").mockReturnValue(extended);
}

afterEach(() => vi.restoreAllMocks());

describe("proposing", () => {
  it("adds a chain from one reply, and returns only the steps that the answer rests on", async () => {
    const chain = proposes("c1: A.", "c2: Aside.", "c3: B. | uses: c1");
    const { result, model } = await play([chain, VALID, VALID, VALID, answers("Kim", "s3")]);
    expect(result).toMatchObject({ status: "completed", answer: "Kim", verification: "judged" });
    expect(result.steps).toMatchObject([
      { id: "s1", claim: "A.", depends_on: [], verified_by: "model" },
      { id: "s3", claim: "B.", depends_on: ["s1"], verified_by: "model" },
    ]);
    expect(result.usage).toMatchObject({ iterations: 1, states_visited: 3 });
    expect(inputsOf(model, 3).candidate_step).toBe("B. | uses: s1");
  });

  it("takes k candidates and no more", async () => {
    const script = [proposes("c1: A.", "c2: B.", "c3: C."), VALID, VALID, answers("Kim", "s2")];
    const { decided, model } = await play(script, { config: { cr: { candidates: 2 } } });
    expect(decided).toEqual(["1 c1 accepted by model", "1 c2 accepted by model"]);
    expect(inputsOf(model, 0).assignment).toContain("2");
  });

  it("numbers its steps after those of the session's earlier runs", async () => {
    const { result } = await play([proposes("c1: A."), VALID, answers("Kim", "s8")], { earlierRuns: sessionWith(7) });
    expect(result.steps.map(({ id }) => id)).toEqual(["s8"]);
  });

  it("shows the latest rejections with their reasons, and asks no Reporter until the graph grows", async () => {
    const first = [proposes("c1: A.", "c2: B."), invalid("Not A."), invalid("Not B.")];
    const script = [...first, proposes("c1: C."), VALID, answers("Kim", "s1")];
    const { model } = await play(script, { config: { cr: { rejections_shown: 1 } } });
    expect(inputsOf(model, 3).rejected_steps).toBe("B. | rejected: Not B.");
    const unshown = await play(script, { config: { cr: { rejections_shown: 0 } } });
    expect(inputsOf(unshown.model, 3)).not.toHaveProperty("rejected_steps");
  });
});

describe("screening", () => {
  it("drops only the dependants of a rejected candidate, with no call", async () => {
    const reply = proposes("c1: A.", "c2: B. | uses: c1", "c3: C. | uses: c2", "c4: D.");
    const { decided } = await play([reply, invalid("No."), VALID, answers("Kim", "s1")]);
    expect(decided.toSorted()).toEqual([
      "1 c1 rejected by model",
      "1 c2 rejected by screen",
      "1 c3 rejected by screen",
      "1 c4 accepted by model",
    ]);
  });

  it("refuses a dependency that is unknown, circular or the candidate itself", async () => {
    const reply = proposes("c1: A. | uses: s9", "c2: B. | uses: c3", "c3: C. | uses: c2", "c4: D. | uses: c4");
    const { decided } = await play([reply, proposes("c1: E."), VALID, answers("Kim", "s1")]);
    expect(decided.slice(0, 4)).toEqual([1, 2, 3, 4].map((n) => `1 c${n} rejected by screen`));
  });

  it("refuses a repeat, and builds what follows it on the original", async () => {
    const first = [proposes("c1: Jo is older.", "c2: jo  is older"), VALID, misses("More.")];
    const second = [proposes("c1: JO is older.", "c2: B. | uses: c1"), VALID, answers("Kim", "s2")];
    const { result, decided } = await play([...first, ...second]);
    expect(decided.slice(1, 3)).toEqual(["1 c2 rejected by screen", "2 c1 rejected by screen"]);
    expect(result.steps[1]).toMatchObject({ claim: "B.", depends_on: ["s1"] });
  });

  it("hears a rejected claim again only on other grounds", async () => {
    const first = [proposes("c1: A.", "c2: B."), VALID, invalid("Unsupported."), misses("More.")];
    const { decided } = await play([...first, proposes("c1: B.", "c2: B. | uses: s1"), VALID, answers("Kim", "s2")]);
    expect(decided.slice(2)).toEqual(["2 c1 rejected by screen", "2 c2 accepted by model"]);
  });
});

describe("verifying", () => {
  it("accepts nothing on a verdict that cannot be read, and lets the candidate come back", async () => {
    const { decided, result } = await play([
      proposes("c1: A."),
      "Hmm.",
      proposes("c1: A."),
      VALID,
      answers("Kim", "s1"),
    ]);
    expect(decided).toEqual(["1 c1 rejected by model", "2 c1 accepted by model"]);
    expect(result.warnings).toEqual([expect.stringContaining("verifier reply")]);
  });

  it("asks the Verifier only where the checker left something open", async () => {
    extendTask({
      checkStep: (_, { claim }) => ({
        verdict: claim === "False." ? "invalid" : "valid",
        reason: "Checked.",
        whole: claim !== "Part.",
      }),
    });
    const { decided } = await play([proposes("c1: False.", "c2: Whole.", "c3: Part."), VALID, answers("Kim", "s2")]);
    expect(decided).toEqual(["1 c1 rejected by checker", "1 c2 accepted by checker", "1 c3 accepted by checker+model"]);
  });
});

describe("reporting", () => {
  it("passes the Reporter's gaps to the Proposer", async () => {
    const second = [proposes("c1: B. | uses: s1"), VALID, answers("Kim", "s2")];
    const { model, events } = await play([proposes("c1: A."), VALID, misses("Where Lev stands."), ...second]);
    expect(inputsOf(model, 3)).toMatchObject({ accepted_steps: "s1: A.", gaps: "Where Lev stands." });
    const reports = events.flatMap(({ type, data }) => (type === "report.created" ? [data.status] : []));
    expect(reports).toEqual(["missing", "answered"]);
  });

  it("sends an answer that the task's check refutes back as a gap", async () => {
    extendTask({
      checkAnswer: (_, answer) => ({
        verdict: answer === "Kim" ? "valid" : "invalid",
        reason: "Too old.",
        conclusive: true,
      }),
    });
    const first = [proposes("c1: A."), VALID, answers("Ida", "s1")];
    const { result, model } = await play([...first, proposes("c1: B."), VALID, answers("Kim", "s2")]);
    for (const request of [3, 5]) expect(inputsOf(model, request).gaps).toBe('The answer "Ida" is wrong. Too old.');
    expect(result).toMatchObject({ answer: "Kim", verification: "proved" });
  });

  it("earns nothing for an answer that cites no accepted step", async () => {
    const { result } = await play([proposes("c1: A."), VALID, answers("Kim", "s7")]);
    expect(result).toMatchObject({ status: "completed", answer: "Kim", verification: "none", steps: [] });
  });
});
