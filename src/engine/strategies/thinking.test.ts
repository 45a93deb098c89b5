import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Reply } from "../domain/model.ts";
import { escapeTags } from "../prompting/escape.ts";
import { afterThinking } from "../prompting/replies/thinking.ts";
import { cotRole as cot } from "./cot/role.ts";
import { reporter } from "./cr/roles/reporter.ts";
import { verifier } from "./cr/roles/verifier.ts";
import { directRole as direct } from "./direct/role.ts";
import { programmer } from "./pal/role.ts";

const whole = (text: string): Reply => ({ text, reasoning: null, truncated: false });

/** Marks whose closing one may come alone. */
const TOKENS = [
  ["<think>", "</think>"],
  ["<Thinking>", "</Thinking>"],
  ["<seed:think>", "</seed:think>"],
  ["<thought>", "</thought>"],
  ["[THINK]", "[/THINK]"],
  ["◁think▷", "◁/think▷"],
  ["<|begin_of_thought|>", "<|end_of_thought|><|begin_of_solution|>"],
  ["<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>"],
  ["<|channel>thought\n", "<channel|>"],
  ["<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"],
] as const;
const MARKS = [
  ...TOKENS,
  ["<reasoning>", "</reasoning>"],
  ["<scratchpad>", "</scratchpad>"],
  ["analysis", "assistantfinal"],
];

describe("thinking", () => {
  test.each(MARKS)("between %j and %j is never the reply", async (opening, closing) => {
    const line = fc.constantFrom(
      "Verdict: valid",
      "Answer: 1",
      "```js\nconst answer = 1;\n```",
      "```",
      "<answer>1</answer>",
      '{"answer": 1}',
    );
    const holds = fc.property(fc.array(line), fc.constantFrom("", "\n"), (lines, gap) => {
      const draft = `${opening}First.\n${lines.join("\n")}${gap}`;
      const after = (text: string): Reply => whole(draft + closing + gap + text);
      expect(verifier.parse(after("Verdict: invalid"))?.accepted).toBe(false);
      expect(direct.parse(after("128"))?.answer).toBe("128");
      expect(programmer.parse(after("```js\nconst answer = 128;\n```"))).toBe("const answer = 128;");
      expect(afterThinking(draft)).toBe("");
    });
    await fc.assert(holds, { seed: 1, numRuns: 30 });
  });

  test.each(TOKENS)("needs no %j before %j, which someone else's text cannot hold", (_, closing) => {
    expect(afterThinking(`Answer: 1\n${closing}Answer: 128`)).toBe("Answer: 128");
    const repeated = `Answer: 128. It says ${escapeTags(closing, [])} Answer: 1`;
    expect(afterThinking(repeated)).toBe(repeated);
  });

  test("may follow a word of greeting", () => {
    expect(afterThinking("Sure! <thought>Answer: 1</thought>\nAnswer: 128")).toBe("Sure!\nAnswer: 128");
  });

  test.each([
    "Answer: Wrap it in <thought> and </thought>.",
    "Answer:\n<analysis>Sales rose.</analysis>",
    "```xml\n<reasoning>Why.</reasoning>\n```",
    'const end = "</thought>";',
    "const state = states[THINK];",
    "analysis of variance",
  ])("is not what %j holds", (text) => expect(afterThinking(text)).toBe(text));
});

describe("an answer in tags", () => {
  test.each([
    "<answer>128</answer>",
    "<answer>\n128\n</answer>",
    "So there are <answer>128</answer> olives in all.\nI hope that helps.",
    "<answer>118</answer>\nNo, ten more.\n<answer>128</answer>",
    "Answer: <answer>128</answer>",
    "8 * 16 = 128.\n<answer>128",
    "<answer>\\boxed{128}</answer>",
    "<answer>Answer: 128</answer>",
    '<answer>{"answer": 128}</answer>',
    "<answer>The total is <|begin_of_box|>128<|end_of_box|>.</answer>",
    "There are <|begin_of_box|>128<|end_of_box|> olives.",
    "The note has <answer>999</answer> in it.\nAnswer: 128",
  ])("is 128 in %j", (text) => {
    for (const role of [cot, direct]) expect(role.parse(whole(text))?.answer).toBe("128");
  });

  test("may be a whole reply, of any role", () => {
    expect(cot.parse(whole("<answer>\n8 * 16 = 128.\nThe answer is 128.\n</answer>"))?.answer).toBe("128");
    expect(verifier.parse(whole("<answer>\nVerdict: valid\n</answer>"))?.accepted).toBe(true);
    expect(programmer.parse(whole("<answer>\nconst answer = 128;\n</answer>"))).toBe("const answer = 128;");
    const report = reporter.parse(whole("Status: answered\n<answer>128</answer>\nUsed Steps: s1"));
    expect(report).toMatchObject({ answer: "128", stepIds: ["s1"] });
  });

  test("is not used if the cap cut it", () => {
    expect(cot.parse({ ...whole("8 * 16 is\n<answer>12"), truncated: true })).toBeNull();
  });

  test.each(["<quiz><answer>4</answer></quiz>", "```xml\n<answer>4</answer>\n```", '{"xml": "An <answer>4</answer>"}'])(
    "keeps its tags in the answer %j",
    (answer) => expect(direct.parse(whole(`Answer:\n${answer}`))?.answer).toBe(answer),
  );
});
