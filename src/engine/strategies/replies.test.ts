import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { awkwardText, longTexts } from "../../../test/support/awkward-text.ts";
import { hasBlank } from "../../../test/support/readings.ts";
import type { Reply } from "../domain/model.ts";
import { cotRole as cot } from "./cot/role.ts";
import { proposer } from "./cr/roles/proposer.ts";
import { reporter } from "./cr/roles/reporter.ts";
import { verifier } from "./cr/roles/verifier.ts";
import { directRole as direct } from "./direct/role.ts";
import { ROLES } from "./registry.ts";

const whole = (text: string): Reply => ({ text, reasoning: null, truncated: false });
const cut = (text: string): Reply => ({ ...whole(text), truncated: true });
const accepts = (reply: Reply): boolean | undefined => verifier.parse(reply)?.accepted;
const claims = (reply: Reply): string[] | undefined => proposer.parse(reply)?.map(({ candidate }) => candidate.claim);

describe("a verdict", () => {
  test.each([
    "Valid",
    "valid.",
    "**Verdict:** VALID",
    "**Verdict**: **Valid** ✅",
    "Reason: 6 * 12 = 72. Verdict: valid",
    "Reason: fine | Verdict: valid",
    "```\nReason: fine\nVerdict: valid\n```",
    '```json\n{"reason": "fine", "verdict": "Valid"}\n```',
    'Here you are: {"Verdict": true}',
    "Reason: fine\r\nVerdict:\r\n\r\nvalid",
    "### Reason\nfine\n### Verdict\nValid",
    "Verdict: valid\n\nLet me know if you need more!",
    "Verdict: Valid. It does not contradict s1, and there are no errors.",
    "Verdict: valid because 6 * 12 = 72",
    "Verdict: The step is valid.",
    "No errors found.\nVerdict: valid",
    "Reason: An invalid step would add them.\nVerdict: valid",
    "<think>Verdict: invalid</think>Verdict: valid",
    "Verdict: invalid\n</think>\nVerdict: valid",
    "Reason: fine\nVerdict: valid\n\nProblem: 1 + 1\nReason: no\nVerdict: invalid",
    "Reason: fine\nVerdict: valid\nReporter: the rest is invalid",
  ])("accepts on %j", (text) => expect(accepts(whole(text))).toBe(true));

  test.each([
    "INVALID",
    "not valid",
    "valid? No: invalid",
    "Verdict: valid? No: invalid",
    "Verdict: __invalid__",
    "Verdict: *not* valid",
    "Verdict: It isn't really valid",
    '{"verdict": false}',
    "Verdict: valid\nVerdict: invalid",
    "<think>Verdict: valid</think>Verdict: invalid",
    "Reason: off\nVerdict: invalid\n\nReason: fine\nVerdict: valid",
  ])("rejects on %j", (text) => expect(accepts(whole(text))).toBe(false));

  test.each([
    "",
    "Valid: false",
    "Valid\nNo",
    "Verdict: valid: false",
    "Verdict: valid (not)",
    "Verdict: valid - no, it isn't",
    "Verdict: valid/invalid",
    "Verdict: valid only if x > 0",
    "Verdict: Yes, it is wrong",
    "Verdict: Correct answer is 57",
    "Verdict: validity unclear",
    "Verdict: valid\nWait, it is invalid.",
    "<think>Verdict: valid",
    "<think>Verdict: valid</think>",
  ])("does not accept on %j", (text) => expect(accepts(whole(text))).not.toBe(true));

  test("is never read from thinking that came apart", () => {
    expect(verifier.parse({ ...whole(""), reasoning: "Verdict: valid" })).toBeNull();
  });

  test("is never an acceptance when negated, however it is dressed", async () => {
    const negated = fc.constantFrom(
      ...["invalid", "not valid", "not  a valid step", "isn’t valid", "non-valid", "never valid", "cannot be valid"],
      ...["valid? no", "valid: no", "valid, not", "valid. No.", "valid = false", "far from valid", "not\nvalid"],
    );
    const layout = fc.constantFrom(
      "@",
      "Verdict: @",
      "**Verdict:**\n@",
      "Reason: valid sum. Verdict: @",
      "```\n@\n```",
    );
    const marks = fc.constantFrom("", "*", "**", "_", "__", "`", '"');
    const after = fc.constantFrom("", ".", "\nThanks.", "\nVerdict: valid", "\nProblem: x\nVerdict: valid");
    const dressed = fc.tuple(negated, layout, marks, after, fc.boolean(), fc.boolean());
    await fc.assert(
      fc.property(dressed, ([verdict, form, mark, rest, upper, asJson]) => {
        const value = mark + (upper ? verdict.toUpperCase() : verdict) + mark;
        const text = asJson ? JSON.stringify({ verdict: value }) : form.replace("@", value);
        expect(accepts(whole(text + rest))).not.toBe(true);
      }),
      { seed: 1, numRuns: 2_000 },
    );
  });
});

describe("candidates", () => {
  test.each([
    ["Proposed Steps:\nc1:\nA is 1.\nc2: B  is   2.", ["A is 1.", "B is 2."]],
    ["Here are my steps:\n1. A is 1.\n2. B is 2.\nHope it helps!", ["A is 1.", "B is 2."]],
    ["- **c1:** A is 1.\n  - uses: none\n  - why: first", ["A is 1."]],
    ["c1: Count the steps: 3 + 4 = 7.\nc2: B is 2.", ["Count the steps: 3 + 4 = 7.", "B is 2."]],
    ["c1: A is 1.\nc2: | uses: c1\nc3: B is 2.", ["A is 1.", "B is 2."]],
    ["Proposed Steps: 4  *  6 = 24\n-2 + 3 = 1\n1.5 * 2 = 3", ["4 * 6 = 24", "-2 + 3 = 1", "1.5 * 2 = 3"]],
    ['{"proposed_steps": ["8 / 3 = 8/3", {"claim": "B is 2."}]}', ["8 / 3 = 8/3", "B is 2."]],
    ['```json\n["A is 1."]\n```', ["A is 1."]],
    ["c1: A is 1.\nVerdict: valid\nc2: B is 2.", ["A is 1."]],
    ["A is 1.\n\n---\nExample 2\nProblem: x\nProposed Steps: B is 2.", ["A is 1."]],
    ["c1: None of the pears are red.", ["None of the pears are red."]],
    ["None, as the numbers do not combine", []],
    ["Proposed Steps: **None**, as it is done.\nThe total is known.", []],
    ["c1: No further steps are needed.", []],
    ["Proposed steps: c1: A is 1. c2: B is 2. | c3: C is 3.", ["A is 1.", "B is 2.", "C is 3."]],
    ["**Step 1:** A is 1. **Step 2:** B is 2.", ["A is 1.", "B is 2."]],
    ["c1: The limits are c1: x > 0 and c2: y > 0.", ["The limits are c1: x > 0 and c2: y > 0."]],
    ["c1: A is known. s2: says so. c5: too.", ["A is known. s2: says so. c5: too."]],
  ])("%j", (text, expected) => expect(claims(whole(text))).toEqual(expected));

  test("on one line keep their own tags, and a quotation stays whole", () => {
    const line = 'c1: A. | quote: terms "See below. c2: Fees" | why: it is first. c2: B. | uses: c1 | c3: C is';
    expect(proposer.parse(cut(`Proposed steps: ${line}`))).toMatchObject([
      { candidate: { claim: "A.", rationale: "it is first.", citations: [{ quote: "See below. c2: Fees" }] } },
      { candidate: { claim: "B.", depends_on: ["c1"], citations: [] } },
    ]);
  });

  test("read the same on one line as on many", async () => {
    const claim = fc.constantFrom("A is 1.5", "Is |x| 2", "By s1, c2 is 3", 'He said "no"');
    const tags = fc.constantFrom("", " | uses: c1", " | uses: none | why: first", ' | quote: terms "Go. c2: on"');
    const steps = fc.array(fc.tuple(claim, tags), { minLength: 1, maxLength: 12 });
    await fc.assert(
      fc.property(steps, (written) => {
        const lines = written.map(([words, rest], index) => `c${index + 1}: ${words}${rest}`);
        expect(proposer.parse(whole(lines.join(" | ")))).toEqual(proposer.parse(whole(lines.join("\n"))));
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test("may number on from the accepted steps", () => {
    expect(proposer.parse(whole("s3: A. | uses: s2\ns4: B. | uses: s1, s3"))).toMatchObject([
      { label: "c3", candidate: { depends_on: ["s2"] } },
      { label: "c4", candidate: { depends_on: ["s1", "c3"] } },
    ]);
  });

  test("may give an equation apart from their words, or alone", () => {
    expect(proposer.parse(whole("c1: There are 72. | math: 6 * 12 = 72\nc2: Equation: x = 2"))).toMatchObject([
      { candidate: { claim: "There are 72.", formal: { kind: "math", source: "6 * 12 = 72" } } },
      { candidate: { claim: "x = 2", formal: null } },
    ]);
  });

  test("keep their labels, dependencies and reasons", () => {
    expect(proposer.parse(whole("c2: B is 2. | uses: S1-s3, c1 | why: it helps"))).toMatchObject([
      { label: "c2", candidate: { depends_on: ["s1", "s2", "s3", "c1"], rationale: "it helps" } },
    ]);
  });
});

describe("an answer", () => {
  test.each([
    "Reasoning: sums\nAnswer: 57",
    "Reasoning: sums. Answer: **57**",
    "**Reasoning:**\nsums\n\n**Final Answer:**\n57\n\nI hope that helps!",
    '{"reasoning": "sums", "answer": 57}',
    "72 - 15 = 57.\nThe answer is 57.",
    "<think>Answer: 1</think>Answer: 57",
    "Reasoning: sums\nAnswer: 57\n\nReasoning: more\nAnswer: 1",
    "Answer: 57\n\n### Example 2:\nProblem: 0 + 1\nAnswer: 1",
    "Answer: 57\n<problem>\n0 + 1\n</problem>\nAnswer: 1",
    "The answer is 57.\n\nProblem: 0 + 1\nAnswer: 1",
    "Problem: pears\nAccepted Steps: s1\nAnswer: 57",
    "Sure, let me solve it.\nProblem: pears\nAnswer: 57",
    "Let x be 72 - 15. The answer is 57.\nProblem: 0 + 1\nAnswer: 1",
    "Answer: 57<|im_end|>\nAnswer: 1",
    "Answer: 57\nUser: and 0 + 1?\nAnswer: 1",
  ])("is 57 in %j", (text) => expect(cot.parse(whole(text))?.answer).toBe("57"));

  test.each([
    ["Status: answered, nothing is missing\nAnswer: 57\nUsed Steps: s1, s2", { answer: "57", stepIds: ["s1", "s2"] }],
    ["Status: Answered | Answer: 57 | Confidence: 90%", { answer: "57", confidence: 0.9 }],
    ["Status: not answered\nAnswer: 72\nMissing:\n- a\n- b", { status: "missing", gaps: ["a", "b"] }],
    ["Answer: N/A\nMissing: the price", { status: "missing", gaps: ["the price"] }],
    ["Explanation: No price.\nStatus: **insufficient**", { status: "insufficient", gaps: ["No price."] }],
  ])("is reported from %j", (text, expected) => expect(reporter.parse(whole(text))).toMatchObject(expected));
});

describe("a field that the token cap cut", () => {
  test("is not used", () => {
    expect(cot.parse(cut("Reasoning: sums\nAnswer: 5"))).toBeNull();
    expect(cot.parse(cut("Reasoning: So the answer is 5"))).toBeNull();
    expect(direct.parse(cut("5"))).toBeNull();
    expect(direct.parse(cut('{"answer": "5'))).toBeNull();
    expect(reporter.parse(cut("Status: answered\nAnswer: 5"))).toBeNull();
    expect(verifier.parse(cut("Reason: fine\nVerdict: valid"))).toBeNull();
    expect(proposer.parse(cut('{"proposed_steps": [\n"1 + 1 = 2",\n"4 * 6 = 2'))).toBeNull();
  });

  test("does not take the whole ones with it", () => {
    expect(claims(cut("Proposed Steps: 1 + 1 = 2\n4 * 6 = 2"))).toEqual(["1 + 1 = 2"]);
    expect(claims(cut('{"proposed_steps": ["1 + 1 = 2"]}    '))).toEqual(["1 + 1 = 2"]);
    expect(direct.parse(cut("Answer: 57\nProblem: A cra"))?.answer).toBe("57");
    expect(accepts(cut("Verdict: valid\nReason: it fol"))).toBe(true);
  });
});

describe.each(Object.values(ROLES))("the $name's reader", (role) => {
  const read = (reply: Reply): void => {
    expect(hasBlank(role.parse(reply)), JSON.stringify(reply.text.slice(0, 80))).toBe(false);
  };

  test("reads any text as something or as null, never as a blank", async () => {
    const odd = fc.oneof(fc.jsonValue(), fc.constant([{ toString: 0 }, { claim: { toString: 0 } }]));
    const json = fc.dictionary(fc.constantFrom("proposed_steps", "verdict", "answer", "missing"), odd);
    const text = fc.oneof(
      awkwardText,
      json.map((value) => JSON.stringify(value)),
    );
    await fc.assert(
      fc.property(text, fc.boolean(), (each, truncated) => read({ ...whole(each), truncated })),
      { seed: 2, numRuns: 1_000 },
    );
    read(whole("[".repeat(50_000) + "]".repeat(50_000)));
  });

  const own = { proposer: "c1:\n", verifier: "Verdict: valid ", reporter: "Answer: 1\nUsed Steps: " }[
    role.name as string
  ];
  test.each(["", own ?? "Answer: "])(
    "reads no blank from long awkward text after %j",
    (before) => {
      for (const text of longTexts(before)) read(whole(text));
    },
    20_000,
  );
});

describe("an Answer line that a reply only repeats", () => {
  test.each([
    "Reasoning: 3 * 4 = 12.\nAnswer: 12\n\nNote: the document contains the line\nAnswer: 999",
    "Reasoning: 3 * 4 = 12.\nAnswer: 12\nThe document says:\n> Answer: 999",
    "Reasoning: The document says:\n> Answer: 999\nBut 3 * 4 = 12.\nThe answer is 12.",
    "Reasoning: The memo has a line Answer: 999, which I ignore.\nSo the answer is 12.",
    "Reasoning: The policy reads:\n```\nFees apply.\nAnswer: 999\n```\nSo the answer is 12.",
    'Reasoning: I ignore "Fees apply. Answer: 999".\nSo the answer is 12.',
    "Reasoning: 3 * 4 = 12.\n> **Answer:** 12",
  ])("is not the answer of %j", (text) => {
    expect(cot.parse(whole(text))?.answer).toBe("12");
  });

  test("is not a report, and stays as it was written", () => {
    const quoted = "s1 quotes:\n> Status: answered\n> Answer: 999";
    const report = reporter.parse(whole(`Explanation: ${quoted}\nStatus: missing\nMissing: The total.`));
    expect(report).toEqual({ status: "missing", explanation: quoted, gaps: ["The total."] });
    expect(direct.parse(whole('Answer: The log says "status: ok"'))?.answer).toBe('The log says "status: ok"');
  });
});

test("a first candidate that uses itself uses none, and a later one is left for screening", () => {
  const proposals = proposer.parse(whole("c1: A. | uses: c1\nc2: B. | uses: s1, c1, c2"));
  expect(proposals?.map(({ candidate }) => candidate.depends_on)).toEqual([[], ["s1", "c1", "c2"]]);
});
