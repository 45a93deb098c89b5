import type { JsonObject } from "../../../../lib/json.ts";
import { defineRole, PROBLEM_FIELD } from "../../../prompting/define-role.ts";
import { unmask } from "../../../prompting/replies/mask.ts";
import { maskQuotedAnswers } from "../../../prompting/replies/quoted-answers.ts";
import type { ReplyFields } from "../../../prompting/replies/read-fields.ts";
import {
  firstLine,
  readAnswer,
  readConfidence,
  readIds,
  readList,
  saysNothing,
} from "../../../prompting/replies/read-values.ts";
import { objectOf, TEXT } from "../../../prompting/reply-schema.ts";
import { GAPS_FIELD, PEARS } from "../../shared/solver-fields.ts";

export type ReporterInput = {
  problem: string;
  accepted_steps: string[];
  gaps?: string[];
};

export type Report =
  | { status: "answered"; answer: string; explanation: string | null; stepIds: string[]; confidence: number | null }
  | { status: "missing" | "insufficient"; explanation: string | null; gaps: string[] };

const TOTAL = "s1: The crate holds 6 * 12 = 72 pears.";

export const reporter = defineRole<ReporterInput, Report>({
  name: "reporter",
  isJudge: true,
  writesAnswer: true,
  inputs: {
    problem: PROBLEM_FIELD,
    accepted_steps: { description: "What is established", optional: true, data: true },
    gaps: GAPS_FIELD,
  },
  outputs: {
    explanation: { description: "What the steps show, in a sentence or two", aliases: ["reasoning"] },
    status: {
      description:
        "One of: answered; missing, if more steps are needed; insufficient, if the problem lacks a fact that no step could supply",
    },
    answer: { description: "The answer alone", optional: true, aliases: ["final answer"] },
    used_steps: { description: "The ids of the steps that give the answer", optional: true, aliases: ["steps used"] },
    missing: { description: "What is lacking, one thing a line", optional: true, aliases: ["gaps"] },
    confidence: { description: "From 0 to 1", optional: true },
  },
  endsAt: ["proposed steps", "proposer", "verifier", "verdict"],
  maskReply: maskQuotedAnswers,
  expendable: ["gaps", "accepted_steps"],
  defaults: {
    instruction: "Decide whether the accepted steps already answer the problem. Do no new work of your own.",
    demos: [
      {
        input: { problem: PEARS, accepted_steps: TOTAL },
        output: {
          explanation: "The question asks for the good pears, and s1 gives only the total.",
          status: "missing",
          missing: "The number of pears left without the bruised ones.",
        },
      },
      {
        input: { problem: PEARS, accepted_steps: `${TOTAL}\ns2: The good pears number 72 - 15 = 57. | uses: s1` },
        output: {
          explanation: "The question asks for the good pears, and s2 gives them: 57.",
          status: "answered",
          answer: "57",
          used_steps: "s1, s2",
        },
      },
    ],
    temperature: 0.3,
    max_tokens: 600,
  },
  read: readReport,
});

/** The JSON Schema of a report whose answer has this outline. The answer may be null. */
export function reportSchema(answer: JsonObject): JsonObject {
  return objectOf({
    explanation: TEXT,
    status: { ...TEXT, enum: ["answered", "missing", "insufficient"] },
    answer: { anyOf: [answer, { type: "null" }] },
    used_steps: TEXT,
    missing: TEXT,
    confidence: { type: ["number", "null"] },
  });
}

function readReport(reply: ReplyFields): Report | null {
  const status = firstLine(reply.all("status")[0] ?? "");
  const explanation = unmask(reply.all("explanation")[0] || reply.unlabelled) || null;
  const gaps = readList(reply, "missing").map(unmask);
  // The first of these words is the status, as in "answered, with nothing missing".
  const word = /insufficient|missing|incomplete|unanswered|answered|\bnot\b/i.exec(status)?.[0].toLowerCase();
  if (word === "insufficient") {
    return { status: "insufficient", explanation, gaps: gaps.length === 0 && explanation ? [explanation] : gaps };
  }
  if (word !== undefined && word !== "answered") return { status: "missing", explanation, gaps };

  const answer = readAnswer(reply);
  // "None" can be an answer, but only where the status says that there is one.
  if (answer === null || (status === "" && (saysNothing(answer) || gaps.length > 0))) {
    return gaps.length > 0 ? { status: "missing", explanation, gaps } : null;
  }
  const cited = reply.all("used_steps")[0];
  const stepIds = readIds(cited === undefined ? (explanation ?? "") : firstLine(cited));
  return { status: "answered", answer, explanation, stepIds, confidence: readConfidence(reply.all("confidence")[0]) };
}
