import type { Proposal } from "../../../domain/graph.ts";
import { defineRole, PROBLEM_FIELD } from "../../../prompting/define-role.ts";
import { maskPrograms } from "../../../prompting/replies/code-blocks.ts";
import { joinQuotedLines } from "../../../prompting/replies/read-citations.ts";
import { assignmentFor, STEP_RULES } from "../../../prompting/step-rules.ts";
import { readCandidates } from "./read-candidates.ts";

export type ProposerInput = {
  problem: string;
  earlier_steps?: string[];
  accepted_steps?: string[];
  rejected_steps?: string[];
  gaps?: string[];
  assignment: string;
};

export const proposer = defineRole<ProposerInput, Proposal[]>({
  name: "proposer",
  inputs: {
    problem: PROBLEM_FIELD,
    accepted_steps: { description: "What is established", optional: true, data: true },
    rejected_steps: { description: "Failed tries, not to be repeated", optional: true, data: true },
    gaps: { description: "What the answer still needs", optional: true, data: true },
    assignment: { description: "What to propose now" },
  },
  outputs: {
    proposed_steps: {
      description: "New steps, one a line",
      list: true,
      aliases: ["next steps", "steps", "candidates"],
    },
  },
  endsAt: ["verdict", "verifier", "reporter", "status", "answer", "final answer"],
  maskReply: (reply) => joinQuotedLines(maskPrograms(reply)),
  forDocuments: {
    rules: 'End a step that rests on a document with `| quote: its id "its exact words"`.',
    demo: {
      input: {
        documents: '<document id="rules">\nThe pool opens at 9. Children under 8 need an adult with them.\n</document>',
        problem: "May Ann, who is 6, swim alone?",
        assignment: assignmentFor(4, false),
      },
      output: {
        proposed_steps:
          'c1: Ann is under 8, so she may not swim alone. | uses: none | why: it answers the question | quote: rules "Children under 8 need an adult"',
      },
    },
  },
  expendable: ["rejected_steps", "gaps", "accepted_steps"],
  defaults: {
    instruction: [
      "Work towards the answer in small steps. A step is one new claim that follows from the problem and earlier steps.",
      ...STEP_RULES,
    ].join("\n"),
    // A model copies the last demo most, so that one shows a start with no steps, as in a real run.
    demos: [
      {
        input: {
          problem: "Ida is older than Jo. Jo is older than Kim. Lev is younger than Kim. Who is the youngest?",
          accepted_steps: "s1: Ida and Jo are both older than Kim.",
          gaps: "Where Lev stands.",
          assignment: assignmentFor(4, true),
        },
        output: {
          proposed_steps: "c1: Lev is younger than Kim, Jo and Ida. | uses: s1 | why: it places the last person",
        },
      },
      {
        input: {
          problem: "A crate holds 6 boxes of 12 pears. 15 pears are bruised. How many are good?",
          assignment: assignmentFor(4, false),
        },
        output: {
          proposed_steps: [
            "c1: The crate holds 6 * 12 = 72 pears. | uses: none | why: the total comes first",
            "c2: The good pears number 72 - 15 = 57. | uses: c1 | why: it answers the question",
          ].join("\n"),
        },
      },
    ],
    temperature: 0.8,
    max_tokens: 600,
  },
  read: readCandidates,
});
