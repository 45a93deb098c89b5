import type { Task } from "../../domain/task.ts";
import { fenced } from "../../prompting/replies/code-blocks.ts";
import { showProblem } from "./problem.ts";

const LONGEST = showProblem({
  text: "Write longest(words), which gives the longest word.",
  script: 'assert.equal(longest(["a", "ccc", "bb"]), "ccc");',
});
const LONGEST_CODE = [
  "function longest(words) {",
  "  return words.reduce((best, word) => (word.length > best.length ? word : best));",
  "}",
];
const VOWELS = showProblem({
  text: "Write countVowels(text), which counts the vowels.",
  script: 'assert.equal(countVowels("banana"), 3);',
});
const VOWELS_CODE = [
  "function countVowels(text) {",
  '  return [...text].filter((letter) => "aeiou".includes(letter)).length;',
  "}",
];
const ASSIGNMENT = "Propose up to 4 new steps.";

/** Short, so that a small model has room to work in a context of 4,096 tokens. */
export const roles: Task["roles"] = {
  proposer: {
    instruction: [
      "Write the JavaScript that the problem asks for. A step is one function.",
      "Write each as `c1: its name | uses: ids of the steps whose functions it calls, or none`, then its code block.",
      "A helper function needs an assert below it. The function that the tests call needs none.",
      "If a step was rejected, fix what its reason says",
    ].join("\n"),
    demos: [
      {
        input: { problem: VOWELS, assignment: ASSIGNMENT },
        output: {
          proposed_steps: [
            "c1: isVowel | uses: none",
            fenced("function isVowel(letter) {", '  return "aeiou".includes(letter);', "}", 'assert(isVowel("e"));'),
            "c2: countVowels | uses: c1",
            fenced("function countVowels(text) {", "  return [...text].filter(isVowel).length;", "}"),
          ].join("\n"),
        },
      },
      {
        input: { problem: LONGEST, assignment: ASSIGNMENT },
        output: { proposed_steps: `c1: longest | uses: none\n${fenced(...LONGEST_CODE)}` },
      },
    ],
    max_tokens: 1024,
  },
  cot: {
    instruction: "Plan briefly. Then answer with the whole JavaScript in one code block, without the tests.",
    demos: [
      {
        input: { problem: VOWELS },
        output: { reasoning: "Keep the letters that are vowels, and count them.", answer: fenced(...VOWELS_CODE) },
      },
      {
        input: { problem: LONGEST },
        output: { reasoning: "Go through the words, and keep the longest so far.", answer: fenced(...LONGEST_CODE) },
      },
    ],
  },
  direct: {
    instruction: "Answer with the whole JavaScript in one code block, without the tests.",
    demos: [
      { input: { problem: VOWELS }, output: { answer: fenced(...VOWELS_CODE) } },
      { input: { problem: LONGEST }, output: { answer: fenced(...LONGEST_CODE) } },
    ],
    max_tokens: 1024,
  },
  pal: {
    instruction: "Write the JavaScript functions that the problem asks for. The result is their source, as text.",
    demos: [
      {
        input: { problem: LONGEST },
        output: { program: fenced(...LONGEST_CODE, 'const answer = [longest].join("\\n");') },
      },
    ],
  },
};
