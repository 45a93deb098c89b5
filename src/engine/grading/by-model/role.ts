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
  "Find the fact that the answer gives, and compare it with the expected answer. " +
  "The same fact is correct, in any words, at any length and with any extra remarks. " +
  "A different, missing or undecided fact is wrong.";
const BY_RUBRIC = "It must do all that the rubric asks.";
const FORMAT = "Write `Reason:` and one short line, then `Verdict: correct` or `Verdict: wrong`.";

// A small model takes a long answer for a wrong one, unless a demo passes one and each reason names the two facts.
const EXPECTED_DEMOS: Demo[] = [
  {
    input: {
      problem: "How long is the warranty?",
      expected: "24 months",
      answer: "Good question! We stand by our bikes, so you are covered for two years. Do keep your receipt.",
    },
    output: { reason: "Expected: 24 months. The answer gives: two years. These mean the same.", verdict: "correct" },
  },
  {
    input: {
      problem: "Can I return shoes?",
      expected: "Yes, if they are unworn.",
      answer: "Happy to help! You can send them back, even after you have worn them.",
    },
    output: {
      reason: "Expected: only unworn shoes. The answer gives: worn shoes too. These differ.",
      verdict: "wrong",
    },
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
