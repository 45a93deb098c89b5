import * as fc from "fast-check";
import { expect, test } from "vitest";
import { longTexts } from "../../../../test/support/awkward-text.ts";
import { newProgramConfig } from "../../new-program.ts";
import { cotRole as cot } from "../../strategies/cot/role.ts";
import { closingResult, markedAnswer, sentencesOf } from "./read-conclusion.ts";

const plain = newProgramConfig("general").roles.cot;
const read = (text: string, truncated = false) => cot.parse({ text, reasoning: null, truncated }, plain);
const SUM = "There are 6 * 12 = 72 pears.";

test.each([
  ["So 72 - 15 = 57 are good. The answer is 57.", "57"],
  ["The answer is **57**.\nI hope that this helps!", "57"],
  ["Thus, the final answer is:\n\n$\\boxed{57}$", "57"],
  ["The share is \\boxed{\\frac{19}{24}}.", "\\frac{19}{24}"],
  ["**Final Answer:** $\\boxed{57}$", "57"],
  ["So **57** pears are good.", "57"],
  ["#### 57", "57"],
  ["So 72 - 15 = 57 of the 6 boxes' pears are good.", "57"],
  ["Then 72 - 15 = 57.\nOf the 6 boxes, 57 pears are good.", "57"],
  ["They cost 72 * $0.50 = $36.00.", "$36.00"],
  ["That is 1.2 + 0.3 = 1.5 million in all.", "1.5 million"],
  ["Final Answer: How many are good?\nThere are 72 - 15 = 57 good ones. The answer is 57.", "57"],
  ["Final Answer: How many are good?\nThere are 72 - 15 = 57 good ones.", "57"],
  ["Bo has 5 * 12 = 60.\nSo Al, with 72, has more than Bo with 60.", "So Al, with 72, has more than Bo with 60."],
  ["The answer is 57.\nCheck: 57 + 15 = 72.", "57"],
  ["The answer is **57** pears.", "57 pears"],
  ["So we get \\boxed{57}.\nThat is most of them. Enjoy!", "57"],
  ["So it is **Unknown**.", "Unknown"],
  ["Answer: Keep 72 - 15 = 57. Send the rest back.", "Keep 72 - 15 = 57. Send the rest back."],
])("a chain that ends %j answers %j", (ending, answer) => {
  expect(read(`${SUM}\n${ending}`)?.answer).toBe(answer);
});

test.each([
  "So Ann has more, with 72 pears.",
  "So over **2 weeks** she pays 36 dollars.",
  "So x = 3 and y = 2.",
  "So the side is 6 / 3 * \\sqrt{3} = 2\\sqrt{3}.",
  "So the area is 4 * 4 * π = 16π.",
  "So it does **not** follow.",
  "No, she has only 5 + 3 = 8 dollars.",
])("a chain that ends %j keeps that sentence whole", (ending) => {
  expect(read(`${SUM}\n${ending}`)?.answer).toBe(ending);
});

test.each([
  "No. She only has 5 + 3 = 8 dollars.",
  "Plan A is cheaper. It costs 12 * 10 = $120 a year.",
  "Hi Tom. I hope you are well. Could you send me the report by Friday?",
  "Use a queue. The short answer is that it keeps order and is cheap.",
])("the labelled answer %j stays as it was written", (answer) => {
  expect(read(`${SUM}\nAnswer: ${answer}`)?.answer).toBe(answer);
});

test("an ending that the token cap cut, or that asks a question, is no answer", () => {
  expect(read(`${SUM} So 72 - 15 = 5`, true)).toBeNull();
  expect(closingResult(`${SUM} Are 15 of them bruised?`)).toBeNull();
  expect(markedAnswer("The answer is not 72.")).toBeNull();
  expect(markedAnswer("It is \\boxed{57} or \\boxed{72}.")).toBe("It is \\boxed{57} or \\boxed{72}.");
});

test("under a plain prompt, a reply in prose is its own answer, and a stray remark is none", () => {
  const advice =
    "Keep the pears cool and dry. Take out the bruised ones first, since they spoil the rest within 2 days.";
  expect(read(advice)).toEqual({ answer: advice, reasoning: null });
  expect(read("Hmm, let me see.")).toBeNull();
  expect(cot.parse({ text: advice, reasoning: null, truncated: false })).toBeNull();
});

test("sentences part at their ends, and not in a number, a title or a list's own number", () => {
  expect(sentencesOf("1. Mr. Li pays $2.50. He has 7. Then 3.5 more.\n\\[\nx = 2\n\\]")).toEqual([
    "1. Mr. Li pays $2.50.",
    "He has 7.",
    "Then 3.5 more.",
    "x = 2",
  ]);
});

test("the last sum gives the answer, however the chain ends", async () => {
  const endings = fc.constantFrom(
    "",
    " The answer is @.",
    "\n\nAnswer: @",
    "\n$\\boxed{@}$",
    " So **@** are left.",
    " She has @ after 1 day.",
  );
  const numbers = fc.array(fc.integer({ min: 2, max: 9_999 }), { minLength: 2, maxLength: 6 });
  await fc.assert(
    fc.property(numbers, endings, ([start = 0, ...amounts], ending) => {
      let total = start;
      const lines = amounts.map((amount) => {
        total += amount;
        return `That makes ${total - amount} + ${amount} = ${total} beads.`;
      });
      expect(read(lines.join("\n") + ending.replace("@", String(total)))?.answer).toBe(String(total));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("long awkward text before an ending does not change it", () => {
  for (const text of longTexts("")) expect(markedAnswer(`${text}\nSo.\nThe answer is 57.`)).toBe("57");
});
