import { isJsonObject, type JsonObject } from "../core/json.ts";
import type { Role } from "../core/role.ts";
import { defineRole, type FieldSpec, PROBLEM_FIELD } from "./define-role.ts";
import { sealQuotedAnswers } from "./quoted-answers.ts";
import type { ReplyFields } from "./read-fields.ts";
import { bareAnswer, jsonReadings, readAnswer } from "./read-values.ts";
import { objectOf, TEXT } from "./reply-schema.ts";
import { unseal } from "./seal.ts";

/** A whole attempt at the problem, in one call. */
export interface Solution {
  answer: string;
  reasoning: string | null;
}

export type SolverInput = { problem: string; earlier_steps?: string[]; gaps?: string[] };

export const GAPS_FIELD: FieldSpec = { description: "Why earlier answers failed", optional: true, data: true };
const ANSWER_FIELD: FieldSpec = { description: "The answer alone", aliases: ["final answer"] };
const OTHER_ROLES = ["proposed steps", "proposer", "verifier", "reporter"];
const PEARS = "A crate holds 6 boxes of 12 pears. 15 pears are bruised. How many are good?";
const AGES = "Ida is older than Jo. Jo is older than Kim. Who is the youngest?";

export const cot = defineRole<SolverInput & { accepted_steps?: string[] }, Solution>({
  name: "cot",
  inputs: {
    problem: PROBLEM_FIELD,
    accepted_steps: { description: "What is established", optional: true, data: true },
    gaps: GAPS_FIELD,
  },
  outputs: { reasoning: { description: "Your working, step by step" }, answer: ANSWER_FIELD },
  endsAt: OTHER_ROLES,
  shield: sealQuotedAnswers,
  expendable: ["accepted_steps", "gaps"],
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
    const reasoning = unseal(reply.all("reasoning")[0] || reply.unlabelled) || null;
    const answer = readAnswer(reply) ?? (reply.cut ? null : conclusionOf(reasoning ?? ""));
    return answer === null ? null : { answer, reasoning };
  },
});

export const direct = defineRole<SolverInput, Solution>({
  name: "direct",
  inputs: { problem: PROBLEM_FIELD, gaps: GAPS_FIELD },
  outputs: { answer: ANSWER_FIELD },
  endsAt: OTHER_ROLES,
  shield: sealQuotedAnswers,
  expendable: ["gaps"],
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
    const answer = readAnswer(reply) ?? (reply.cut ? null : bareAnswer(unseal(reply.unlabelled)));
    return answer === null ? null : { answer, reasoning: null };
  },
});

/** A solver's reply, held to an answer of this outline. */
export function solutionSchema({ name }: Role, answer: JsonObject): JsonObject {
  return objectOf(name === "direct" ? { answer } : { reasoning: TEXT, answer });
}

/** Where the answer has no label, a JSON object that ends the reply or a last line that announces one stands for it. */
function conclusionOf(reasoning: string): string | null {
  const [json] = /}\s{0,9}(?:```)?$/.test(reasoning) ? jsonReadings(reasoning) : [];
  if (isJsonObject(json) && Object.keys(json).length > 0) return JSON.stringify(json);
  const last = reasoning.trim().split("\n").at(-1)?.slice(-2_000) ?? "";
  const announced = /\banswer is:?\s+(.+?)\.?$/i.exec(last)?.[1] ?? /^####\s*(.+)/.exec(last)?.[1];
  if (announced) return bareAnswer(announced);
  return /\\boxed\b|^(?:so|therefore|thus|hence)\b/i.test(last) ? bareAnswer(last) : null;
}
