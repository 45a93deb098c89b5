import { graderOf } from "../../domain/grader.ts";
import type { Limits } from "../../domain/limits.ts";
import type { RoleInput } from "../../domain/role.ts";
import type { Demo, RoleConfig } from "../../domain/version.ts";
import { defineRole, PROBLEM_FIELD } from "../../prompting/define-role.ts";
import { type Ruling, readRuling } from "./read-ruling.ts";

export type GraderInput = {
  problem: string;
  expected?: string | undefined;
  rubric?: string | undefined;
  answer: string;
};

const BY_EXPECTED =
  "It must say what the expected answer says. Other words and extra detail are fine. " +
  "A different, missing or undecided fact is wrong.";
const BY_RUBRIC = "It must do all that the rubric asks.";
const FORMAT = "Write `Reason:` and one sentence, then `Verdict: correct` or `Verdict: wrong`.";

const RETURNS = { problem: "Can I return shoes?", expected: "Yes, if they are unworn." };
const EXPECTED_DEMOS: Demo[] = [
  {
    input: { ...RETURNS, answer: "Of course, even after you have worn them." },
    output: { reason: "The answer allows worn shoes, and the expected answer only unworn ones.", verdict: "wrong" },
  },
  {
    input: { ...RETURNS, answer: "We take them back so long as nobody has had them on." },
    output: { reason: "The answer allows only unworn shoes, and so does the expected answer.", verdict: "correct" },
  },
];
const LATE = { problem: "My parcel is late.", rubric: "Apologizes, and offers a next step." };
const RUBRIC_DEMOS: Demo[] = [
  {
    input: { ...LATE, answer: "I am sorry to hear that." },
    output: { reason: "The answer apologizes, but offers no next step.", verdict: "wrong" },
  },
  {
    input: { ...LATE, answer: "Sorry! Send me the order number and I will trace it." },
    output: { reason: "The answer apologizes, and offers to trace the parcel.", verdict: "correct" },
  },
];

/** No strategy has this role, so no run can call it, and a version cannot change its prompt. */
export const graderRole = defineRole<GraderInput, Ruling>({
  name: "grader",
  isJudge: true,
  inputs: {
    problem: PROBLEM_FIELD,
    expected: { description: "Expected answer", optional: true, data: true },
    rubric: { description: "Rubric", optional: true, data: true },
    answer: { description: "Answer to grade", data: true },
  },
  outputs: {
    reason: { description: "Your comparison", aliases: ["reasoning", "explanation"] },
    verdict: { description: "Either correct or wrong", aliases: ["final verdict"] },
  },
  endsAt: [],
  // A grader that repeats the answer must not be read as giving the verdict that the answer holds.
  escapeInput: (text) => text.replace(/verdict(?=[^\w\n]{0,9}(?:[:：]|$))/gim, "$& (quoted)"),
  expendable: [],
  defaults: {
    format: "plain",
    instruction: "Grade the answer. Do not solve the problem yourself.",
    demos: EXPECTED_DEMOS,
    temperature: 0,
    max_tokens: 400,
  },
  plain: {
    rules: ({ fields }) =>
      [fields.expected && BY_EXPECTED, fields.rubric && BY_RUBRIC, FORMAT].filter(Boolean).join("\n"),
    reply: ({ reason, verdict }) => `Reason: ${reason}\nVerdict: ${verdict}`,
    defaults: {},
  },
  read: readRuling,
});

/** Under a version's settings for its task. Two demos of the question's own kind keep the prompt short. */
export function graderConfig(settings: unknown, { fields }: RoleInput): RoleConfig {
  const model = graderOf(settings)?.model ?? null;
  return { ...graderRole.defaults, model, demos: fields.expected ? EXPECTED_DEMOS : RUBRIC_DEMOS };
}

/** For one question and its retries. A version with tight limits must still leave its grader room to read an answer. */
export function graderLimits(limits: Limits): Limits {
  const max_tokens = Math.max(limits.max_tokens, 20_000);
  return { ...limits, max_calls: 6, max_tokens, max_seconds: 280, max_cost_usd: null };
}
