import { type GeneratedProblem, type GeneratorOptions, generate, type Level } from "./generator.ts";

export interface Stage {
  /** In both, `#` stands for the amount. */
  words: string;
  code: string;
  apply(numbers: number[], amount: number): number[];
}

/** What can be done to a list of numbers. */
export const STAGES: Stage[] = [
  { words: "add # to each", code: ".map((n) => n + #)", apply: (all, by) => all.map((n) => n + by) },
  { words: "multiply each by #", code: ".map((n) => n * #)", apply: (all, by) => all.map((n) => n * by) },
  { words: "keep those above #", code: ".filter((n) => n > #)", apply: (all, by) => all.filter((n) => n > by) },
  {
    words: "drop the multiples of #",
    code: ".filter((n) => n % # !== 0)",
    apply: (all, by) => all.filter((n) => n % by !== 0),
  },
  { words: "keep the first #", code: ".slice(0, #)", apply: (all, by) => all.slice(0, by) },
  { words: "append #", code: ".concat(#)", apply: (all, by) => [...all, by] },
];

const STAGE_COUNTS: Record<Level, [number, number]> = { easy: [1, 2], medium: [3, 4], hard: [5, 7] };
const TESTS = 3;

/** A function that takes a list through stages. The more stages, the harder. `expected` is one right answer. */
export function codeProblems(options: GeneratorOptions): GeneratedProblem<{ text: string; tests: string[] }>[] {
  return generate(options, (random, level) => {
    const stages = Array.from({ length: random.int(...STAGE_COUNTS[level]) }, () => ({
      ...random.pick(STAGES),
      amount: random.int(2, 9),
    }));
    const cases = Array.from({ length: TESTS }, () => {
      const given = Array.from({ length: random.int(4, 8) }, () => random.int(1, 20));
      return { given, wanted: stages.reduce((numbers, { apply, amount }) => apply(numbers, amount), given) };
    });
    if (cases.some(({ given, wanted }) => wanted.length === 0 || given.join() === wanted.join())) return null;

    const filled = (part: "words" | "code"): string[] =>
      stages.map((each) => each[part].replace("#", `${each.amount}`));
    const text = `Write transform(numbers), which gives a new list. In this order: ${filled("words").join("; ")}.`;
    const tests = cases.map(({ given, wanted }) => `assert.deepEqual(transform([${given}]), [${wanted}]);`);
    const expected = `function transform(numbers) {\n  return numbers${filled("code").join("")};\n}`;
    return { problem: { text, tests }, expected };
  });
}
