import type { Task } from "../../domain/task.ts";
import { assignmentFor, STEP_RULES } from "../../prompting/step-rules.ts";

const TICKETS = "Tickets cost 8 dollars each, and a booking costs 3 more. What do 5 tickets cost in one booking?";
const BOOK =
  "A book has 150 pages. Mia reads 18 pages on Monday and twice as many on Tuesday. She reads 12 pages an hour. How many hours does she need for the rest?";
const LINEAR = "If $4x - 5 = 23$, what is $x^2$?";
const SOLVED = "s1: The problem gives 4x - 5 = 23.\ns2: x = 7 | uses: s1";

/** Room for a word problem's whole chain, so that the Reporter is not shown half of one. */
export const CANDIDATES = 6;

/** Short, so that a small model has room to work in a context of 4,096 tokens. */
export const roles: Task["roles"] = {
  proposer: {
    instruction: [
      "Work towards the answer in small steps. Each step holds one equation, with its result worked out exactly.",
      ...STEP_RULES,
    ].join("\n"),
    // A small model copies the last demo most, so that is a whole chain in which every step works something out.
    demos: [
      {
        input: {
          problem: "How many of 1 to 500 are multiples of 3 or 7?",
          assignment: assignmentFor(CANDIDATES, false),
        },
        output: {
          proposed_steps: [
            "c1: Count the multiples of 3 or 7 from 1 to 500. | uses: none | why: it answers the question",
            "```js\nlet n = 0;\nfor (let k = 1; k <= 500; k++) if (k % 3 === 0 || k % 7 === 0) n++;\nconsole.log(n);\n```",
          ].join("\n"),
        },
      },
      {
        input: {
          problem: LINEAR,
          accepted_steps: "s1: The problem gives 4x - 5 = 23.",
          assignment: assignmentFor(CANDIDATES, true),
        },
        output: {
          proposed_steps: [
            "c1: x = 7 | uses: s1 | why: add 5, then divide by 4",
            "c2: x^2 = 49 | uses: c1 | why: it answers the question",
          ].join("\n"),
        },
      },
      {
        input: { problem: BOOK, assignment: assignmentFor(CANDIDATES, false) },
        output: {
          proposed_steps: [
            "c1: On Tuesday she reads twice as many as on Monday, so 2 * 18 = 36 pages. | uses: none | why: Tuesday",
            "c2: On the two days she reads 18 + 36 = 54 pages. | uses: c1 | why: the pages read",
            "c3: The book has 150 pages, so 150 - 54 = 96 pages are left. | uses: c2 | why: the pages left",
            "c4: At 12 pages an hour, she needs 96 / 12 = 8 hours. | uses: c3 | why: it answers the question",
          ].join("\n"),
        },
      },
    ],
    temperature: 0.4,
  },
  reporter: {
    demos: [
      {
        input: { problem: LINEAR, accepted_steps: SOLVED },
        output: {
          explanation: "The question asks for x^2, and s2 gives only x.",
          status: "missing",
          missing: "The value of x^2.",
        },
      },
      {
        input: { problem: LINEAR, accepted_steps: `${SOLVED}\ns3: x^2 = 49 | uses: s2` },
        output: {
          explanation: "The question asks for x^2, and s3 gives it: 49.",
          status: "answered",
          answer: "49",
          used_steps: "s3",
        },
      },
    ],
  },
  cot: {
    instruction: "Solve the problem step by step. Then give the answer alone, exact and in its simplest form.",
    demos: [
      {
        input: { problem: TICKETS },
        output: { reasoning: "The tickets cost 5 * 8 = 40 dollars. With the booking, 40 + 3 = 43.", answer: "43" },
      },
      {
        input: { problem: LINEAR },
        output: { reasoning: "Adding 5 gives 4x = 28, so x = 7. Then x^2 = 49.", answer: "49" },
      },
    ],
  },
  direct: {
    instruction: "Answer the problem at once, with no working. Give the answer exact and in its simplest form.",
    demos: [
      { input: { problem: TICKETS }, output: { answer: "43" } },
      { input: { problem: LINEAR }, output: { answer: "49" } },
    ],
  },
};
