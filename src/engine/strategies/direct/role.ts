import type { SolverReply } from "../../domain/solution.ts";
import { defineRole, PROBLEM_FIELD } from "../../prompting/define-role.ts";
import { unmask } from "../../prompting/replies/mask.ts";
import { maskQuotedAnswers } from "../../prompting/replies/quoted-answers.ts";
import type { ReplyFields } from "../../prompting/replies/read-fields.ts";
import { bareAnswer, readAnswer } from "../../prompting/replies/read-values.ts";
import { AGES, ANSWER_FIELD, GAPS_FIELD, OTHER_ROLES, PEARS, type SolverInput } from "../shared/solver-fields.ts";

export const directRole = defineRole<SolverInput, SolverReply>({
  name: "direct",
  inputs: { problem: PROBLEM_FIELD, gaps: GAPS_FIELD },
  outputs: { answer: ANSWER_FIELD },
  endsAt: OTHER_ROLES,
  maskReply: maskQuotedAnswers,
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
    const answer = readAnswer(reply) ?? (reply.cut ? null : bareAnswer(unmask(reply.unlabelled)));
    return answer === null ? null : { answer, reasoning: null };
  },
});
