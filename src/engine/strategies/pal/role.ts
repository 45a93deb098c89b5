import { compiles } from "../../../lib/javascript.ts";
import { HELPERS_HINT } from "../../checkers/sandbox/index.ts";
import type { Role } from "../../domain/role.ts";
import { defineRole, PROBLEM_FIELD } from "../../prompting/define-role.ts";
import { fenced } from "../../prompting/replies/code-blocks.ts";
import { readCode } from "../../prompting/replies/read-code.ts";
import { firstLine } from "../../prompting/replies/read-values.ts";

export type ProgrammerInput = {
  problem: string;
  /** A list, so that it can be dropped from a prompt that is too long. */
  failed_program?: string[];
  failure?: string;
};

export const ANSWER_VARIABLE = "answer";

/** The list of helpers is longer than the rest of a plain prompt, so only problems in number theory or notation get it. */
const MAY_NEED_HELPERS =
  /\\[a-z]{2}|\^|\b(?:primes?|divisors?|factor\w*|modulo|gcd|lcm|common (?:multiple|fraction)|lowest terms|probability|ways)\b/i;

const role = defineRole<ProgrammerInput, string>({
  name: "pal",
  inputs: {
    problem: PROBLEM_FIELD,
    failed_program: { description: "Your last program, to be corrected", optional: true, data: true },
    failure: { description: "What went wrong when it ran", optional: true, data: true, commonTag: true },
  },
  outputs: { program: { description: "JavaScript in a code block" } },
  rules: `Put the result in a variable named ${ANSWER_VARIABLE}. There are no modules, files or clock. ${HELPERS_HINT}`,
  endsAt: ["answer", "output"],
  expendable: ["failed_program"],
  defaults: {
    instruction: "Write a short JavaScript program that works out the answer. Leave all arithmetic to the program.",
    demos: [
      {
        input: { problem: "A crate holds 6 boxes of 12 pears. 15 pears are bruised. How many are good?" },
        output: { program: fenced("const pears = 6 * 12;", "const bruised = 15;", "const answer = pears - bruised;") },
      },
      {
        input: { problem: "What is the sum of the multiples of 7 below 100?" },
        output: {
          program: fenced("let sum = 0;", "for (let n = 7; n < 100; n += 7) sum += n;", "const answer = sum;"),
        },
      },
    ],
    temperature: 0.3,
    max_tokens: 800,
  },
  plain: {
    rules: ({ fields }) =>
      [
        `Put the program in one \`\`\`js block, and its result in a variable named ${ANSWER_VARIABLE}.`,
        ...(MAY_NEED_HELPERS.test(String(fields.problem)) ? [HELPERS_HINT] : []),
      ].join(" "),
    reply: ({ program = "" }) => program,
    defaults: {
      instruction:
        "Write a JavaScript program that solves the problem, with a variable for each quantity and a comment before each line.",
      // With no demo, a small model often does the sums in its comments, and the program only states the answer.
      demos: [
        {
          input: { problem: "A crate holds 6 boxes of 12 pears. A quarter are bruised. How many are good?" },
          output: {
            program: fenced(
              "// 6 boxes of 12 pears each",
              "const pears = 6 * 12;",
              "// A quarter of all the pears are bruised",
              "const bruised = pears / 4;",
              "// The good pears are the rest",
              "const answer = pears - bruised;",
            ),
          },
        },
      ],
    },
  },
  // `Program: 6 * 12 - 15` does not look like code, so it is accepted only under that label.
  read: (reply) => {
    const line = firstLine(reply.all("program")[0] ?? "");
    return /\d/.test(line) && compiles(line) ? line : null;
  },
});

/** Writes the program that `pal` runs. */
export const programmer: Role<ProgrammerInput, string> = {
  ...role,
  writesPrograms: true,
  parse: (reply) => readCode(reply)?.source ?? role.parse(reply),
};
