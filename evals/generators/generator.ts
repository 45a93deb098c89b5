import { Random } from "../../src/lib/random.ts";

export const LEVELS = ["easy", "medium", "hard"] as const;
export type Level = (typeof LEVELS)[number];

export interface GeneratedProblem<Problem = string> {
  problem: Problem;
  expected: string;
  level: Level;
}

export interface GeneratorOptions {
  count: number;
  seed?: number;
  /** Without it the levels take turns. */
  level?: Level;
}

/** Null where the draw does not suit the level. */
type Draw<Problem> = (random: Random, level: Level) => Omit<GeneratedProblem<Problem>, "level"> | null;

const MAX_DRAWS = 5_000;

/** Gives `count` different problems. A longer list starts with the shorter one of the same seed. */
export function generate<Problem = string>(
  { count, seed = 1, level }: GeneratorOptions,
  draw: Draw<Problem>,
): GeneratedProblem<Problem>[] {
  const random = new Random(seed);
  const seen = new Set<string>();
  const fresh = (level: Level): GeneratedProblem<Problem> => {
    for (let draws = 0; draws < MAX_DRAWS; draws++) {
      const drawn = draw(random, level);
      if (!drawn || seen.has(JSON.stringify(drawn.problem))) continue;
      seen.add(JSON.stringify(drawn.problem));
      return { ...drawn, level };
    }
    throw new RangeError(`The ${level} problems ran out after ${seen.size} of ${count}. Ask for fewer.`);
  };
  return Array.from({ length: count }, (_, index) => fresh(level ?? (LEVELS[index % LEVELS.length] as Level)));
}
