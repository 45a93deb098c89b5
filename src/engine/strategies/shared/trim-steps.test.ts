import { expect, it } from "vitest";
import { readPrompt } from "../../../../evals/simulator/prompt.ts";
import { runInProcess, scriptedModel, testModel } from "../../../../test/support/engine.ts";
import { misses, proposes, VALID } from "../../../../test/support/script.ts";
import type { Step } from "../../domain/graph.ts";
import { trimSteps } from "./trim-steps.ts";

/** The length of each role's last prompt, in a run that builds one chain of this many steps. */
async function promptLengths(steps: number, words: string): Promise<Map<string, number>> {
  let made = 0;
  const next = (place: number): string => {
    const uses = place > 1 ? `c${place - 1}` : made > 0 ? `s${made}` : "none";
    return `c${place}: Fact ${++made}${words}. | uses: ${uses}`;
  };
  const model = testModel((request, options) => {
    const { outputs } = readPrompt(request.messages);
    let reply = outputs.includes("verdict") ? VALID : outputs.includes("status") ? misses("More.") : "Answer: Kim";
    if (outputs.includes("proposed_steps")) reply = proposes(next(1), next(2));
    return scriptedModel([reply]).attempt(request, options);
  });
  const limits = { max_iterations: steps / 2, max_calls: 2_000 };
  const { result, entries } = await runInProcess({ problem: "Who is the youngest?", model, limits });
  expect(result.steps).toHaveLength(steps);
  return new Map(
    entries.flatMap(({ record }) =>
      record.kind === "attempt" ? [[record.role, record.messages.map(({ content }) => content).join("").length]] : [],
    ),
  );
}

it.each([0, 2, 10])(
  "keeps a prompt at step 200 within twice its length at step 20, with %i clauses a step",
  async (clauses) => {
    const words = ", which follows from the one before it".repeat(clauses);
    const [early, late] = [await promptLengths(20, words), await promptLengths(200, words)];
    expect([...late.keys()]).toEqual(["proposer", "verifier", "reporter", "cot"]);
    for (const [role, length] of late) expect(length / (early.get(role) ?? 0), role).toBeLessThanOrEqual(2);
  },
);

function graph(count: number, parentsOf: (number: number) => number[]): Step[] {
  return Array.from({ length: count }, (_, index) => ({
    id: `s${index + 1}`,
    claim: "A fact.",
    rationale: "",
    depends_on: parentsOf(index + 1).map((parent) => `s${parent}`),
    formal: null,
    citations: [],
    verified_by: "model",
  }));
}
const ids = (steps: Step[]): string => steps.map(({ id }) => id).join(" ");

it("shows every step while they fit", () => {
  const steps = graph(8, () => []);
  expect(trimSteps(steps, 400)).toEqual(steps);
});

it("shows the recent steps, their nearest ancestors and the most used ones", () => {
  const parents: Record<number, number[]> = { 100: [50], 50: [49], 49: [48], 10: [1, 2], 11: [1, 2] };
  expect(
    ids(
      trimSteps(
        graph(100, (number) => parents[number] ?? []),
        400,
      ),
    ),
  ).toBe("s1 s2 s49 s50 s97 s98 s99 s100");
});

it("shows what a candidate uses, whatever the budget", () => {
  expect(
    ids(
      trimSteps(
        graph(100, () => []),
        100,
        ["s3", "s7"],
      ),
    ),
  ).toBe("s3 s7 s100");
});
