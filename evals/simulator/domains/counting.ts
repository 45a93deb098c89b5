import { linesOf } from "../prompt.ts";
import type { Domain } from "./domain.ts";

const PROBLEM = /^How many of the numbers from 1 to (\d{1,5}) are multiples of (\d+) or (\d+)\?/;
const WORDS = ["Count the multiples.", "Count them one by one.", "Try each number."];

/** Solved by a step that carries a program. A slip is a program that throws, or one that counts something else. */
export const counting: Domain = ({ inputs, random, errs }) => {
  const [last, a, b] =
    PROBLEM.exec(inputs.problem ?? "")
      ?.slice(1)
      .map(Number) ?? [];
  if (!last || !a || !b) return null;
  const test = `k % ${a} === 0 || k % ${b} === 0`;
  const program = (condition: string): string =>
    `let answer = 0;\nfor (let k = 1; k <= ${last}; k++) if (${condition}) answer++;\nconsole.log(answer);`;
  const attempt = (): string => program(errs() ? random.pick([`k % ${a} === 0`, "isMultiple(k)"]) : test);
  return {
    program: attempt,
    propose: () => [
      `c1: ${random.pick(WORDS)} | uses: none | why: it answers the question\n\`\`\`js\n${attempt()}\n\`\`\``,
    ],
    judge: () => ({ valid: (inputs.candidate_step ?? "").includes(test), reason: `It must count where ${test}.` }),
    report: () => {
      const [, id, output] = /^(\w+): .* \| output: (\d+)/.exec(linesOf(inputs.accepted_steps)[0] ?? "") ?? [];
      return id && output
        ? { explanation: `${id} counts them.`, status: "answered", answer: output, used_steps: id }
        : { explanation: "Nothing is counted.", status: "missing", missing: "The count." };
    },
    solve: () => {
      const count = Array.from({ length: last }, (_, index) => index + 1).filter(
        (k) => k % a === 0 || k % b === 0,
      ).length;
      return { reasoning: "Count each multiple once.", answer: String(count + (errs() ? random.int(1, 20) : 0)) };
    },
  };
};
