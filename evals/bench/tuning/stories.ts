import type { Example } from "../../../optimizer/workbench.ts";
import { Random } from "../../../src/lib/random.ts";

const SIZES = { test: 50, val: 40 };

export type Splits = Record<"train" | "val" | "test", Example[]>;

/** BIG-bench asks about nine questions of each story, and a demo of one would give away the others. */
export function storyOf({ problem }: Example): string {
  return String(problem).replace(/\s*What is the date .*$/, "");
}

/** Whole stories, in a seeded order. The questions of the last story that `test` has no room for are not used. */
export function splitByStory(items: readonly Example[], seed: number): Splits {
  const splits: Splits = { train: [], val: [], test: [] };
  for (const story of new Random(seed, "stories").shuffled([...Map.groupBy(items, storyOf).values()])) {
    const open = (["test", "val"] as const).find((split) => splits[split].length < SIZES[split]);
    splits[open ?? "train"].push(...story);
  }
  return { ...splits, test: splits.test.slice(0, SIZES.test) };
}
