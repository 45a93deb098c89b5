import { type GeneratedProblem, type GeneratorOptions, generate, type Level } from "./generator.ts";
import { CHANGES, drawChange } from "./word-problems.ts";

const OPERATIONS: Record<Level, [number, number]> = { easy: [1, 2], medium: [3, 5], hard: [6, 9] };

/** A number goes through nested operations. Half of the problems ask for the result, and half for the number. */
export function mathProblems(options: GeneratorOptions): GeneratedProblem[] {
  return generate(options, (random, level) => {
    const [start, operations, isEquation] = [random.int(12, 99), random.int(...OPERATIONS[level]), random.chance(0.5)];
    let value = start;
    let expression = isEquation ? "x" : String(start);
    for (let done = 0; done < operations; done++) {
      const [sign, amount] = drawChange(random, value);
      expression = `${done === 0 ? expression : `(${expression})`} ${sign} ${amount}`;
      value = CHANGES[sign].apply(value, amount);
    }
    return isEquation
      ? { problem: `Solve for x: ${expression} = ${value}.`, expected: String(start) }
      : { problem: `Compute ${expression}.`, expected: String(value) };
  });
}
