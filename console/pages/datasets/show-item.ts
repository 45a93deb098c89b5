import type { Item } from "../../../client/index.ts";

/** A multiple-choice problem is shown with its letters, since the expected answer is one of them. */
export function showProblem(problem: Item["problem"]): unknown {
  if (typeof problem === "string") return problem;
  const { text, choices, ...rest } = problem;
  if (!Array.isArray(choices) || Object.keys(rest).length > 0) return problem;
  return [text, ...choices.map((choice, index) => `(${(10 + index).toString(36).toUpperCase()}) ${choice}`)].join("\n");
}

/** A rule is shown as a file spells it. */
export function showExpected(expected: Item["expected"]): unknown {
  const [rule, ...others] = typeof expected === "object" ? Object.entries(expected ?? {}) : [];
  const isRule = rule && others.length === 0 && /^\$i?contains$/.test(rule[0]);
  return isRule ? `${rule[0].slice(1)}: ${rule[1]}` : expected;
}
