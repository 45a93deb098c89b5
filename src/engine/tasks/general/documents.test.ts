import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sandbox } from "../../../../cli/sandbox.ts";
import { runInProcess, scriptedModel, simulatedModel } from "../../../../test/support/engine.ts";
import { receiptInProcess } from "../../../../test/support/receipts.ts";
import { configSchema } from "../../config.ts";
import { checkQuotations } from "../../documents/check-quotations.ts";
import { passagesOf } from "../../documents/passages.ts";
import { estimatePromptTokens } from "../../domain/tokens.ts";
import { verifyReceipt } from "../../receipts/verify.ts";
import { proposer } from "../../strategies/cr/roles/proposer.ts";
import { STRATEGY_NAMES } from "../../strategies/registry.ts";
import { general } from "./index.ts";

const POLICY =
  "Flood damage is uncovered.  The insurer’s limit is $1,000 for\n“stolen” bicycles. 自行车被盗可以\n获得赔偿。";
const documents = [
  { id: "policy", text: POLICY },
  { id: "claim form", text: "The bicycle cost 1200 dollars." },
];
const text = "What is the limit for a bicycle?";
const YES = "Reason: It says so.\nVerdict: valid";
const cite = (quote: string, claim = "The limit is $1,000."): string => `c1: ${claim} | quote: policy "${quote}"`;
const answer = (value: string): string => `Status: answered\nAnswer: ${value}\nUsed steps: s1`;

test.each([
  ['the insurer\'s limit is $1,000 for "stolen" bicycles', true],
  ["Damage is uncovered. The", true],
  ["被盗可以获得", true],
  ["covered.", false],
  ["limit is $1", false],
  ["limit is $1,500", false],
  ["FLOOD damage", false],
  ["Flood … uncovered", false],
  ["The bicycle cost", false],
  [".", false],
])("the policy holds %j: %s", (quote, holds) => {
  expect(Array.isArray(checkQuotations(documents, [{ document_id: "policy", quote }]))).toBe(holds);
});

test.each([
  'c1: A. | quote: claim form "a | why: (reason: "b")" | uses: s1',
  'c1: A. | uses: s1\n- Quote: “a | why: (reason: "b")” (claim form)',
  JSON.stringify({
    steps: [{ claim: "A.", uses: "s1", citations: [{ document_id: "claim form", quote: 'a | why: (reason: "b")' }] }],
  }),
])("reads the quotation in %j", (reply) => {
  expect(proposer.parse({ text: reply, reasoning: null, truncated: false })).toMatchObject([
    {
      candidate: {
        claim: "A.",
        depends_on: ["s1"],
        citations: [{ document_id: "claim form", quote: 'a | why: (reason: "b")' }],
      },
    },
  ]);
});

test("a false quotation costs no Verifier, and its claim may come back with a true one", async () => {
  const model = scriptedModel([cite("The limit is $1,000"), cite("limit is $1,000"), YES, answer("1000")]);
  const { result } = await runInProcess({ problem: { text, documents }, model });
  expect(result).toMatchObject({ verification: "judged", warnings: [] });
  expect(result.steps).toMatchObject([{ citations: [{ document_id: "policy", quote: "limit is $1,000" }] }]);
  expect(model.requests[1]?.messages.at(-1)?.content).toContain("is not in policy");
});

test.each([
  ["The limit x = 1000", "1000", "judged"],
  ["The owner bears 1200 - 1000 = 200 dollars.", "200", "checked"],
])("with a quotation, %j makes %s %s", async (claim, value, verification) => {
  const model = scriptedModel([cite("limit is $1,000", claim), YES, answer(value)]);
  expect((await runInProcess({ problem: { text, documents }, model })).result.verification).toBe(verification);
});

test("a receipt checks quotations against the version's documents", async () => {
  const model = scriptedModel(['c1: The limit is $1,000. | quote: "limit is $1,000"', YES, answer("1000")]);
  const receipt = await receiptInProcess({ problem: text, config: { task: { documents } }, model });
  expect(receipt.steps[0]?.citations[0]?.document_id).toBe("policy");
  expect(verifyReceipt(receipt, sandbox)).toMatchObject({ ok: true, rechecked: ["s1"] });
  for (const changed of [[], [{ id: "policy", text: POLICY.replace("1,000", "2,000") }]]) {
    expect(verifyReceipt({ ...receipt, settings: { documents: changed } }, sandbox).faults).toMatchObject([
      { at: "s1" },
    ]);
  }
});

test("a request's documents replace the version's, and with none the prompt never speaks of them", async () => {
  const model = scriptedModel([cite("limit is $1,000"), YES, answer("1000")]);
  const { result } = await runInProcess({ problem: { text, documents: [] }, config: { task: { documents } }, model });
  expect(JSON.stringify(model.requests)).not.toMatch(/document|quote/i);
  expect(result.steps[0]?.citations).toEqual([]);
});

test.each([
  [[...documents, { id: "policy", text: "Again." }], "Two documents have the id"],
  [[{ id: 'a">', text: "Text." }], "A document's id"],
  [[{ id: "a", text: " " }], "is empty"],
])("refuses %j", (given, message) => {
  expect(general.problem.safeParse({ text, documents: given }).error?.message).toContain(message);
  expect(configSchema("general").safeParse({ task: { documents: given } }).error?.message).toContain(message);
});

test("passages are short, and join up to their document", async () => {
  const piece = fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.constantFrom(". ", "\n\n", "。", "字".repeat(400), "😀".repeat(99)),
  );
  await fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const passages = passagesOf([{ id: "a", text: pieces.join("") }]);
      expect(passages.map((passage) => passage.text).join("")).toBe(pieces.join(""));
      expect(passages.filter((passage) => passage.tokens > 240 || !passage.text.isWellFormed())).toEqual([]);
    }),
    { seed: 1 },
  );
});

function longText(filler: (index: number) => string, ...needles: string[]): string {
  const parts = Array.from({ length: 4_000 }, (_, index) => filler(index));
  const whole = parts.join("").slice(0, 99_000);
  return (
    whole.slice(0, 60_000) +
    needles.join(whole.slice(60_000, 80_000)) +
    whole.slice(needles.length > 1 ? 80_000 : 60_000)
  );
}
const clause = (index: number): string => `Clause ${index} is about the roof of a house and what the limit for it is. `;

describe.each([
  { language: "English", question: text, filler: clause, needle: "Stolen bicycles are paid up to $700." },
  {
    language: "Chinese",
    question: "自行车被盗赔多少？",
    filler: (index: number) => `第${index}条说明房屋屋顶的维修费用由谁承担以及赔偿的办法`,
    needle: "被盗的自行车最多赔七百元",
  },
  {
    language: "Thai",
    question: "จักรยานได้เท่าไร",
    filler: (index: number) => `ข้อ${index}ว่าด้วยหลังคาบ้านและค่าซ่อมแซม`,
    needle: "จักรยานที่ถูกขโมยได้เจ็ดร้อยบาท",
  },
])("100,000 characters of $language in a context of 4,096", ({ question, filler, needle }) => {
  const problem = { text: question, documents: [{ id: "policy", text: longText(filler, `\n${needle}\n`) }] };

  test.each(STRATEGY_NAMES)("under %s, every prompt fits and holds the passage", async (strategy) => {
    const model = simulatedModel({}, { context: 4_096 });
    const { result } = await runInProcess({ problem, strategy, model, limits: { max_iterations: 1 } });
    expect(result.error?.code).not.toBe("context_exceeded");
    expect(result.warnings.join()).toContain("document_tokens");
    expect(model.requests).not.toEqual([]);
    for (const { messages, maxTokens } of model.requests) {
      expect(estimatePromptTokens(messages) + maxTokens).toBeLessThanOrEqual(4_096);
      expect(messages.at(-1)?.content).toContain(needle);
    }
  });
});

test("the Verifier sees the passage of its step, which the question does not lead to", async () => {
  const exclusion = "Nothing is paid where the padlock was left open.";
  const policy = longText(clause, " Bicycles are covered. ", ` ${exclusion} `);
  const model = scriptedModel([cite(exclusion, "An open padlock voids it."), YES, answer("0")], { context: 4_096 });
  await runInProcess({ problem: { text, documents: [{ id: "policy", text: policy }] }, model });
  const shown = model.requests.map(({ messages }) => messages.at(-1)?.content.split("</documents>")[0] ?? "");
  expect(shown.map((part) => part.includes(exclusion))).toEqual([false, true, true]);
  expect(shown.map((part) => part.includes("Bicycles are covered."))).toEqual([true, true, true]);
});
