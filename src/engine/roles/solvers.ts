import { defineRole, type FieldSpec, PROBLEM_FIELD } from "./define-role.ts";
import type { ReplyFields } from "./read-fields.ts";
import { bareAnswer, readAnswer } from "./read-values.ts";

/** A whole attempt at the problem, in one call. */
export interface Solution {
  answer: string;
  reasoning: string | null;
}

const ANSWER_FIELD: FieldSpec = { description: "The answer alone", aliases: ["final answer"] };
const OTHER_ROLES = ["proposed steps", "proposer", "verifier", "reporter"];
const PEARS = "A crate holds 6 boxes of 12 pears. 15 pears are bruised. How many are good?";
const AGES = "Ida is older than Jo. Jo is older than Kim. Who is the youngest?";

export const cot = defineRole<{ problem: string; accepted_steps?: string[] }, Solution>({
  name: "cot",
  inputs: {
    problem: PROBLEM_FIELD,
    accepted_steps: { description: "What is established", optional: true, data: true },
  },
  outputs: { reasoning: { description: "Your working, step by step" }, answer: ANSWER_FIELD },
  endsAt: OTHER_ROLES,
  expendable: ["accepted_steps"],
  defaults: {
    instruction: "Solve the problem step by step, then give the answer.",
    demos: [
      {
        input: { problem: PEARS },
        output: {
          reasoning: "The crate holds 6 * 12 = 72 pears. Without the bruised ones, 72 - 15 = 57.",
          answer: "57",
        },
      },
      {
        input: { problem: AGES },
        output: {
          reasoning: "Jo is older than Kim, and Ida is older than Jo, so both are older than Kim.",
          answer: "Kim",
        },
      },
    ],
    temperature: 0.3,
    max_tokens: 1024,
  },
  read: (reply) => {
    const reasoning = reply.all("reasoning")[0] || reply.unlabelled || null;
    const answer = readAnswer(reply) ?? (reply.cut ? null : conclusionOf(reasoning ?? ""));
    return answer === null ? null : { answer, reasoning };
  },
});

export const direct = defineRole<{ problem: string }, Solution>({
  name: "direct",
  inputs: { problem: PROBLEM_FIELD },
  outputs: { answer: ANSWER_FIELD },
  endsAt: OTHER_ROLES,
  expendable: [],
  defaults: {
    instruction: "Answer the problem at once, with no working.",
    demos: [
      { input: { problem: PEARS }, output: { answer: "57" } },
      { input: { problem: AGES }, output: { answer: "Kim" } },
    ],
    temperature: 0.3,
    max_tokens: 400,
  },
  read: (reply: ReplyFields) => {
    const answer = readAnswer(reply) ?? (reply.cut ? null : bareAnswer(reply.unlabelled));
    return answer === null ? null : { answer, reasoning: null };
  },
});

/** Where the answer has no label, a last line that announces one stands for it. */
function conclusionOf(reasoning: string): string | null {
  const last = reasoning.trim().split("\n").at(-1)?.slice(-2_000) ?? "";
  const announced = /\banswer is:?\s+(.+?)\.?$/i.exec(last)?.[1] ?? /^####\s*(.+)/.exec(last)?.[1];
  if (announced) return bareAnswer(announced);
  return /\\boxed\b|^(?:so|therefore|thus|hence)\b/i.test(last) ? bareAnswer(last) : null;
}
