import type { SolverReply } from "../../domain/solution.ts";
import { defineRole, PROBLEM_FIELD } from "../../prompting/define-role.ts";
import { maskQuotedAnswers } from "../../prompting/replies/quoted-answers.ts";
import { AGES, ANSWER_FIELD, GAPS_FIELD, OTHER_ROLES, PEARS, type SolverInput } from "../shared/solver-fields.ts";
import { readChain } from "./read-chain.ts";

export const cotRole = defineRole<SolverInput & { accepted_steps?: string[] }, SolverReply>({
  name: "cot",
  inputs: {
    problem: PROBLEM_FIELD,
    accepted_steps: { description: "What is established", optional: true, data: true },
    gaps: GAPS_FIELD,
  },
  outputs: { reasoning: { description: "Your working, step by step" }, answer: ANSWER_FIELD },
  endsAt: OTHER_ROLES,
  maskReply: maskQuotedAnswers,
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
  plain: {
    rules: ({ replySchema }) =>
      replySchema
        ? 'Reply in JSON, with your working under "reasoning" and then the answer under "answer".'
        : "End with one last line: `Answer: ` and the answer alone.",
    reply: ({ reasoning, answer }) => `${reasoning}\n\nAnswer: ${answer}`,
    defaults: { instruction: "Solve the problem step by step.", demos: [] },
  },
  read: readChain,
});
