import { type AxChatResponse, AxGEPA, AxGen, AxMockAIService } from "@ax-llm/ax";
import { describe, expect, test } from "vitest";
import type { Role, RoleInput } from "../../src/engine/domain/role.ts";
import type { Demo, RoleConfig } from "../../src/engine/domain/version.ts";
import { defineRole } from "../../src/engine/prompting/define-role.ts";
import { cotRole as cot } from "../../src/engine/strategies/cot/role.ts";
import { proposer } from "../../src/engine/strategies/cr/roles/proposer.ts";
import { verifier } from "../../src/engine/strategies/cr/roles/verifier.ts";
import { wordProblems } from "../generators/word-problems.ts";
import type { Message } from "./prompt.ts";
import { simulateReply } from "./reply.ts";
import type { SimulatorSettings } from "./settings.ts";

const ITEMS = wordProblems({ count: 300, seed: 1, level: "medium" });
const story = (start: number, change = "finds 3 more"): string =>
  `Ada starts with ${start} coins. On day 1, Ada ${change}. On day 2, Ada gives 2 away. How many coins does Ada have after day 2?`;
const STARTS = [10, 20, 30, 40];

function ask(
  role: Role,
  config: Partial<RoleConfig>,
  fields: RoleInput["fields"],
  settings: SimulatorSettings,
): string {
  return simulateReply({ messages: role.render({ ...role.defaults, ...config }, { fields }) }, settings).text;
}

/** Each problem has its own luck here, so two prompts of the same quality get the same answers. */
function accuracy(config: Partial<RoleConfig>, settings: SimulatorSettings): number {
  const right = ITEMS.filter(({ problem, expected }) =>
    ask(cot, config, { problem }, { ...settings, sameMistakeRate: 1 }).endsWith(`Answer: ${expected}`),
  );
  return right.length / ITEMS.length;
}

const solved = (slip: number): Demo[] =>
  STARTS.map((start) => ({
    input: { problem: story(start) },
    output: { reasoning: "Add 3, and take 2.", answer: String(start + 1 + slip) },
  }));

describe("demos", () => {
  const heeding = { errorRate: 0.2, heedsPrompts: true };

  test("help if they are sound and relevant, and harm if they are wrong", () => {
    const none = accuracy({ demos: [] }, heeding);
    expect(accuracy({ demos: solved(0) }, heeding)).toBeGreaterThan(none + 0.25);
    expect(accuracy({ demos: solved(1) }, heeding)).toBeLessThan(none - 0.25);
    expect(accuracy({ demos: cot.defaults.demos }, heeding)).toBe(none);
  });

  test("change nothing by default", () => {
    const [sound, wrong] = [0, 1].map((slip) => accuracy({ demos: solved(slip) }, { errorRate: 0.2 }));
    expect(sound).toBe(wrong);
  });

  test("of the Proposer are judged step by step", () => {
    const assignment = "Propose up to 1 new steps.";
    const slips = (slip: number): number => {
      const demos = STARTS.map((start) => ({
        input: { problem: story(start), assignment },
        output: {
          proposed_steps: [
            `c1: After day 1 there are ${start} + 3 = ${start + 3}. | uses: none | why: day 1`,
            `c2: After day 2 there are ${start + 3} - 2 = ${start + 1 + slip}. | uses: c1 | why: day 2`,
          ].join("\n"),
        },
      }));
      const replies = ITEMS.map((_, start) => ask(proposer, { demos }, { problem: story(start), assignment }, heeding));
      return replies.filter((reply, start) => !reply.includes(`= ${start + 3}.`)).length / replies.length;
    };
    expect(slips(0)).toBeLessThan(0.1);
    expect(slips(1)).toBeGreaterThan(0.7);
  });

  test("of the Verifier are judged by their verdicts", () => {
    const step = (start: number) => ({
      problem: story(start),
      candidate_step: `After day 1 there are ${start} + 3 = ${start + 3}.`,
    });
    const mistakes = (verdict: string): number => {
      const demos = STARTS.map((start) => ({ input: step(start), output: { reason: "Checked.", verdict } }));
      const settings = { verdictErrorRate: 0.3, heedsPrompts: true };
      return (
        ITEMS.filter((_, start) => ask(verifier, { demos }, step(start), settings).endsWith("invalid")).length / 300
      );
    };
    expect(mistakes("valid")).toBeLessThan(0.15);
    expect(mistakes("invalid")).toBeGreaterThan(0.8);
  });
});

describe("the weakness", () => {
  const weak = { weaknessRate: 1, heedsPrompts: true };
  const instruction = "Solve it. Take care when you multiply.";

  test("is mended by an instruction alone, and only where prompts are heeded", () => {
    const others = ITEMS.filter(({ problem }) => !String(problem).includes("trades")).length / ITEMS.length;
    expect(accuracy({ instruction }, weak)).toBe(1);
    // A later division can round a slip away.
    expect(accuracy({ demos: solved(0) }, weak)).toBeCloseTo(others, 1);
    expect(accuracy({ instruction }, { weaknessRate: 1 })).toBeCloseTo(others, 1);
  });

  test.each([
    ["the working", (reply: string) => ({ working: reply })],
    ["the failed problems alone", () => ({})],
  ])("is found by ax's GEPA from %s, with the simulator as its teacher", async (_name, shown) => {
    const teacherAI = new AxMockAIService<string>({
      features: { functions: false, streaming: false },
      chatResponse: async ({ chatPrompt }): Promise<AxChatResponse> => {
        const { text } = simulateReply({ messages: chatPrompt as Message[] });
        return { results: [{ index: 0, content: text, finishReason: "stop" }] };
      },
    });
    let tuned = "Solve it.\nShow your work.";
    const program = Object.assign(new AxGen("problem:string -> working:string"), {
      getOptimizableComponents: () => [{ key: "cot", kind: "instruction", current: tuned }],
      applyOptimizedComponents: ({ cot: text = tuned }: Record<string, string>) => {
        tuned = text;
      },
      forward: async (_ai: unknown, { problem }: { problem: string }) => {
        const reply = ask(cot, { instruction: tuned }, { problem }, weak);
        return { ...shown(reply), answer: reply.split("Answer: ")[1] };
      },
    });
    const examples = STARTS.flatMap((start) => [
      { problem: story(start), expected: String(start + 1) },
      { problem: story(start, "trades each one for 2 new ones"), expected: String(start * 2 - 2) },
    ]);
    const gepa = new AxGEPA({ studentAI: teacherAI, teacherAI, numTrials: 3, minibatchSize: 8, seed: 1 });
    const { optimizedProgram } = await gepa.compile(
      program,
      examples,
      ({ prediction, example }) => Number((prediction as { answer: string }).answer === example.expected),
      { maxMetricCalls: 100 },
    );
    expect(optimizedProgram?.componentMap?.cot).toBe("Solve it.\nShow your work. Work each multiplication out twice.");
  });
});

test.each([
  ["- It wrote: 4 + 3 = 7. 7 - 2 = 6.", " Work each subtraction out twice."],
  ["- It misspelt a name.", ""],
])("the teacher takes its advice from the feedback %j", (feedback, advice) => {
  const teacher = defineRole<{ currentValue: string; minibatch: string }, string>({
    ...{ name: "cot", endsAt: [], expendable: [], defaults: { ...cot.defaults, demos: [] }, read: () => null },
    inputs: { currentValue: { description: "Text" }, minibatch: { description: "Text", data: true } },
    outputs: { newValue: { description: "Text" } },
  });
  const reply = ask(teacher, {}, { currentValue: "Solve it.\nBe brief.", minibatch: feedback }, {});
  expect(reply).toBe(`New Value: Solve it.\nBe brief.${advice}`);
});
