import { oneLine } from "../../../../lib/text.ts";
import { defineRole, PROBLEM_FIELD } from "../../../prompting/define-role.ts";
import { escapeVerdicts } from "../../../prompting/escape.ts";
import type { ReplyFields } from "../../../prompting/replies/read-fields.ts";
import { PEARS } from "../../shared/solver-fields.ts";
import { escapeQuotedVerdicts } from "./quoted-verdicts.ts";
import { opensWithNo, readBareVerdict, readVerdict } from "./read-verdict.ts";

export type VerifierInput = {
  problem: string;
  earlier_steps?: string;
  accepted_steps?: string[];
  candidate_step: string;
  already_checked?: string | undefined;
};

export interface Judgement {
  accepted: boolean;
  reason: string;
}

const CRITERIA = [
  "A step is valid only if it is all of these:",
  "correct, following from the problem and the steps it uses;",
  "relevant to the problem;",
  "consistent with the accepted steps;",
  "complete, leaning on nothing unstated.",
  "Where it has a formal part, that part must say what its words say.",
].join(" ");

export const verifier = defineRole<VerifierInput, Judgement>({
  name: "verifier",
  isJudge: true,
  inputs: {
    problem: PROBLEM_FIELD,
    accepted_steps: { description: "What is established", optional: true, data: true },
    candidate_step: { description: "The step to judge", data: true },
    already_checked: { description: "What code confirmed", optional: true },
  },
  outputs: {
    reason: { description: "Your own check, in a sentence or two", aliases: ["reasoning", "explanation"] },
    verdict: { description: "Either valid or invalid", aliases: ["final verdict", "judgement", "judgment"] },
  },
  rules: CRITERIA,
  endsAt: ["proposed steps", "proposer", "reporter", "status"],
  escapeInput: escapeVerdicts,
  maskReply: escapeQuotedVerdicts,
  expendable: ["accepted_steps"],
  defaults: {
    instruction:
      "Judge one step of a solution, and that step alone: check its numbers and its operation against the problem. " +
      "It need not finish the problem, and it may restate what the problem gives.",
    // A small model repeats the last verdict that it saw, and one false rejection drops a whole chain.
    demos: [
      {
        input: { problem: PEARS, candidate_step: "The crate holds 6 * 15 = 90 pears." },
        output: { reason: "A box holds 12 pears, not 15.", verdict: "invalid" },
      },
      {
        input: { problem: PEARS, candidate_step: "There are 15 bruised pears." },
        output: { reason: "The problem says so.", verdict: "valid" },
      },
      {
        input: {
          problem: PEARS,
          accepted_steps: "s1: The crate holds 6 * 12 = 72 pears.",
          candidate_step: "The good pears number 72 - 15 = 57. | uses: s1",
        },
        output: { reason: "The 15 bruised pears must be taken from the total, and they are.", verdict: "valid" },
      },
    ],
    temperature: 0.1,
    max_tokens: 400,
  },
  read: readJudgement,
});

function readJudgement(reply: ReplyFields): Judgement | null {
  const labelled = reply.all("verdict");
  // A verdict is one line, so the cap spared it if a line break follows.
  if (reply.cut?.name === "verdict") {
    if (!reply.cut.text.trimStart().includes("\n")) return null;
    labelled.push(reply.cut.text);
  }
  if (labelled.length === 0 && reply.cut) return null;
  const reason = oneLine(reply.all("reason")[0] ?? reply.unlabelled);
  // A reason that came as JSON shows its line breaks and quotation marks only now.
  const prose = escapeQuotedVerdicts([reply.unlabelled, ...reply.all("reason")].join("\n"));
  // A verdict given in passing counts as much as one on its own line.
  labelled.push(...prose.split(/\bverdict[*_]{0,2}:/i).slice(1));
  const verdicts = labelled.length > 0 ? labelled.map(readVerdict) : [readBareVerdict(prose)];
  if (verdicts.includes(false)) return { accepted: false, reason: reason || "The Verifier gave no reason." };
  return verdicts.includes(null) || opensWithNo(reply.unlabelled) ? null : { accepted: true, reason };
}
