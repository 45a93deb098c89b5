import { expect, test } from "vitest";
import { sandbox } from "../../../../cli/sandbox.ts";
import { runInProcess, scriptedModel, testModel } from "../../../../test/support/engine.ts";
import { receiptInProcess } from "../../../../test/support/receipts.ts";
import { verifyReceipt } from "../../receipts/verify.ts";
import { proposer } from "../../strategies/cr/roles/proposer.ts";

const text = "What is the limit for bicycles?";
const POLICY = "The limit for bicycles is 700 dollars.";
const ROWS = "| Bicycles | 700 dollars |\n| Phones | 300 dollars |";
const YES = "Reason: It says so.\nVerdict: valid";
const propose = (quote: string): string => `Proposed steps: c1: ${POLICY} | uses: none | quote: policy "${quote}"`;
const report = (answer: string): string => `Status: answered\nAnswer: ${answer}\nUsed steps: s1`;

test.each([
  ["The limit for bicycles is **700 dollars** a year.", "The limit for bicycles is 700 dollars a year."],
  [`| Item | Limit |\n| --- | --- |\n${ROWS}`, ROWS],
  [
    'Bicycles:\n\n- "city" bikes\nStatus: covered\n1. Up to 700 dollars',
    'Bicycles:\n\n- "city" bikes\nStatus: covered\n1. Up to 700',
  ],
])("in %j, the quotation %j stands", async (policy, quote) => {
  const model = scriptedModel([propose(quote), YES, report("700 dollars")]);
  const { result } = await runInProcess({ problem: { text, documents: [{ id: "policy", text: policy }] }, model });
  expect(result).toMatchObject({ status: "completed", verification: "judged" });
  expect(result.steps[0]?.citations).toEqual([{ document_id: "policy", quote: quote.replace(/\n+/g, " ") }]);
});

test("a quotation that is never closed leaves the next candidate alone", () => {
  const reply = 'c1: A. | quote: policy "The limit\nc2: B is "big". | quote: policy "700 dollars"';
  const proposals = proposer.parse({ text: reply, reasoning: null, truncated: false });
  expect(proposals?.map(({ candidate }) => candidate.claim)).toEqual(["A.", 'B is "big".']);
});

const problem = {
  text,
  documents: [{ id: "policy", text: POLICY }],
  answer_schema: { type: "object", required: ["limit", "citations"] },
};
const citing = (quote: string): string => JSON.stringify({ limit: 700, citations: [{ document_id: "policy", quote }] });
const INVENTED = citing("Bicycles are covered worldwide.");
const FAULT = '"Bicycles are covered worldwide." is not in policy';

test("in steps mode, an answer with an invented quotation is sent back", async () => {
  const model = scriptedModel([propose(POLICY), YES, report(INVENTED), "c1: It is 700.", YES, report(citing(POLICY))]);
  const { result } = await runInProcess({ problem, model });
  expect(result).toMatchObject({ answer: citing(POLICY), verification: "judged" });
  expect(model.requests.at(-1)?.messages.at(-1)?.content).toContain(FAULT);
});

test.each(["direct", "cot", "cot-sc", "pal", "auto", "cr"] as const)(
  "%s returns no answer with an invented quotation",
  async (strategy) => {
    const model = testModel(async ({ messages }) => {
      const wantsProgram = messages.some(({ content }) => content.includes("JavaScript"));
      const reply = wantsProgram
        ? `\`\`\`js\nconst answer = ${INVENTED};\n\`\`\``
        : `Reasoning: It says so.\nAnswer: ${INVENTED}`;
      const tokens = { input_tokens: 100, output_tokens: 10, cached_tokens: 0 };
      return { reply: { text: reply, reasoning: null, truncated: false }, tokens };
    });
    const { result } = await runInProcess({ problem, strategy, model, config: { cr: { mode: "solutions" } } });
    expect(result).toMatchObject({ status: "incomplete", output: null });
    expect(result.gaps.join()).toContain(FAULT);
  },
);

test("a receipt fails once its answer holds an invented quotation", async () => {
  const model = scriptedModel([propose(POLICY), YES, report(citing(POLICY))]);
  const receipt = await receiptInProcess({ problem, model });
  expect(verifyReceipt(receipt, sandbox).ok).toBe(true);
  expect(verifyReceipt({ ...receipt, answer: INVENTED, output: JSON.parse(INVENTED) }, sandbox).faults).toEqual([
    { at: "answer", reason: expect.stringContaining(FAULT) },
  ]);
});

test("an answer may quote the caller's context", async () => {
  const answer = JSON.stringify({ limit: 900, citations: [{ document_id: "", quote: "Managers get 900 dollars." }] });
  const run = (context?: string) =>
    runInProcess({
      problem,
      context,
      strategy: "direct",
      model: scriptedModel([`Answer: ${answer}`, `Answer: ${answer}`]),
    });
  expect((await run("Managers get 900 dollars.")).result.status).toBe("completed");
  expect((await run()).result.status).toBe("incomplete");
});
