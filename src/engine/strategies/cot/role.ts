import { isJsonObject, type JsonObject, tryParseJson } from "../../../lib/json.ts";
import type { Role } from "../../domain/role.ts";
import { defineRole, type FieldSpec, PROBLEM_FIELD } from "../../prompting/define-role.ts";
import { unmask } from "../../prompting/replies/mask.ts";
import { maskQuotedAnswers } from "../../prompting/replies/quoted-answers.ts";
import { boldAnswer, closingResult, markedAnswer, sentencesOf } from "../../prompting/replies/read-conclusion.ts";
import type { ReplyFields } from "../../prompting/replies/read-fields.ts";
import { bareAnswer, jsonReadings, readAnswer } from "../../prompting/replies/read-values.ts";
import { objectOf, TEXT } from "../../prompting/reply-schema.ts";

/** What a role that answers in one call said. */
export interface SolverReply {
  answer: string;
  reasoning: string | null;
}

export type SolverInput = { problem: string; earlier_steps?: string[]; gaps?: string[] };

export const GAPS_FIELD: FieldSpec = { description: "Why earlier answers failed", optional: true, data: true };
const ANSWER_FIELD: FieldSpec = { description: "The answer alone", aliases: ["final answer"] };
const OTHER_ROLES = ["proposed steps", "proposer", "verifier", "reporter"];
/** A shorter reply with no answer in it is more likely a stray remark. */
const PROSE_REPLY_WORDS = 12;
const PEARS = "A crate holds 6 boxes of 12 pears. 15 pears are bruised. How many are good?";
const AGES = "Ida is older than Jo. Jo is older than Kim. Who is the youngest?";

export const cot = defineRole<SolverInput & { accepted_steps?: string[] }, SolverReply>({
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

export const direct = defineRole<SolverInput, SolverReply>({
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

/** A solver's reply, held to an answer of this outline. */
export function solutionSchema({ name }: Role, answer: JsonObject): JsonObject {
  return objectOf(name === "direct" ? { answer } : { reasoning: TEXT, answer });
}

function readChain(reply: ReplyFields, isPlain: boolean): SolverReply | null {
  const reasoning = unmask(reply.all("reasoning")[0] || reply.unlabelled);
  const labelled = readAnswer(reply);
  if (labelled !== null) {
    const written = unmask(reply.all("answer").findLast((text) => text !== "") ?? "");
    const inner = conclusionUnderLabel(written, labelled);
    const working = inner !== null && written.includes("=") ? `${reasoning}\n${written}`.trim() : reasoning;
    return { answer: inner ?? labelled, reasoning: working || null };
  }
  if (reply.cut) return null;
  const answer = conclusionOf(reasoning);
  if (answer !== null) return { answer, reasoning };
  // Asked for advice or an explanation, a model often just gives it.
  return isPlain && reasoning.split(/\s+/).length >= PROSE_REPLY_WORDS ? { answer: reasoning, reasoning: null } : null;
}

/**
 * After "Final Answer:", some models ask the question again and do their last sum, or give the answer once more in a
 * box or as "The answer is 18.". Any other text there is the answer as it stands.
 */
function conclusionUnderLabel(written: string, labelled: string): string | null {
  if (tryParseJson(labelled) !== undefined) return null;
  const [first = "", ...rest] = written.split("\n");
  const asksAgain = first.trim().endsWith("?") && /\d/.test(rest.join(""));
  if (asksAgain) return markedAnswer(written) ?? closingResult(written) ?? rest.join("\n").trim();
  const last = sentencesOf(labelled).at(-1) ?? "";
  return /\\boxed|^(?:\w+,? )?the (?:final )?answer is\b/i.test(last) ? markedAnswer(labelled) : null;
}

/** Where the answer has no label, a JSON object that ends the reply stands for it, or else how its words end. */
function conclusionOf(reasoning: string): string | null {
  const [json] = /}\s{0,9}(?:```)?$/.test(reasoning) ? jsonReadings(reasoning) : [];
  if (isJsonObject(json) && Object.keys(json).length > 0) return JSON.stringify(json);
  const last = reasoning.trim().split("\n").at(-1)?.slice(-2_000) ?? "";
  const concludes = /^(?:(?:so|therefore|thus|hence)\b|[-$€£]*\d[\d,.]*%?$)/i.test(last);
  const found =
    markedAnswer(reasoning) ?? boldAnswer(reasoning) ?? closingResult(reasoning) ?? (concludes ? last : null);
  return found === null ? null : bareAnswer(found);
}
