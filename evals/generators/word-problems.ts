import type { Random } from "../../src/lib/random.ts";
import { type GeneratedProblem, type GeneratorOptions, generate, type Level } from "./generator.ts";

/** What can happen to a collection in one day. `#` stands for the amount. */
export const CHANGES = {
  "+": { words: "finds # more", apply: (count: number, amount: number): number => count + amount },
  "-": { words: "gives # away", apply: (count: number, amount: number): number => count - amount },
  "*": { words: "trades each one for # new ones", apply: (count: number, amount: number): number => count * amount },
  "/": {
    words: "makes # equal piles and keeps one",
    apply: (count: number, amount: number): number => Math.floor(count / amount),
  },
};
export type ChangeSign = keyof typeof CHANGES;

const DAYS: Record<Level, [number, number]> = { easy: [1, 2], medium: [3, 5], hard: [6, 9] };
const NAMES = ["Ada", "Bram", "Chidi", "Dara", "Emil", "Farah", "Goro", "Hana", "Ines", "Juno"];
const THINGS = ["marbles", "stamps", "shells", "coins", "beads", "cards", "buttons", "acorns"];

/** A collection changes day by day, and each day needs the one before it. The more days, the harder. */
export function wordProblems(options: GeneratorOptions): GeneratedProblem[] {
  return generate(options, (random, level) => {
    const [name, things, days] = [random.pick(NAMES), random.pick(THINGS), random.int(...DAYS[level])];
    let count = random.int(12, 99);
    const sentences = [`${name} starts with ${count} ${things}.`];
    for (let day = 1; day <= days; day++) {
      const [sign, amount] = drawChange(random, count);
      sentences.push(`On day ${day}, ${name} ${CHANGES[sign].words.replace("#", String(amount))}.`);
      count = CHANGES[sign].apply(count, amount);
    }
    sentences.push(`How many ${things} does ${name} have after day ${days}?`);
    return { problem: sentences.join(" "), expected: String(count) };
  });
}

/** Keeps the count whole, positive and small. */
export function drawChange(random: Random, count: number): [ChangeSign, number] {
  const changes: [ChangeSign, number][] = [["+", random.int(2, 60)]];
  const divisors = [2, 3, 4, 5].filter((divisor) => count % divisor === 0);
  if (count > 4) changes.push(["-", random.int(2, count - 2)]);
  if (count < 300) changes.push(["*", random.int(2, 5)]);
  if (divisors.length > 0) changes.push(["/", random.pick(divisors)]);
  return random.pick(changes);
}
