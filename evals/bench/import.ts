import type { CairnClient } from "../../client/index.ts";
import { Random } from "../../src/lib/random.ts";

const SIZES = [5_000, 50_000];
const REPEATS = 3;

export interface ImportTiming {
  items: number;
  megabytes: number;
  /** The median of the repeats. */
  seconds: number;
}

/** Times a full-size import against one of a tenth of its size. It deletes the datasets that it makes. */
export async function benchImport({ datasets }: CairnClient): Promise<{ timings: ImportTiming[]; ratio: number }> {
  const timings: ImportTiming[] = [];
  for (const items of SIZES) {
    const file = fileOf(items);
    const times: number[] = [];
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      const start = performance.now();
      const { name, item_count } = await datasets.import({ name: `bench-import-${items}`, task: "math" }, file);
      times.push((performance.now() - start) / 1_000);
      await datasets.delete(name);
      if (item_count !== items) throw new Error(`Imported ${item_count} of ${items} items.`);
    }
    timings.push({ items, megabytes: file.length / 2 ** 20, seconds: times.sort((a, b) => a - b)[REPEATS >> 1] ?? 0 });
  }
  const [small, large] = timings.map(({ seconds }) => seconds);
  return { timings, ratio: Number(large) / Number(small) };
}

/** Rows as long as the limit on a file allows for the most items. */
function fileOf(items: number): Uint8Array {
  const random = new Random(1);
  const words = "Add the crates that arrived on Monday to those already in the store and say how many there are".split(
    " ",
  );
  const rows = Array.from({ length: items }, (_, index) => {
    const story = [1, 2, 3].flatMap(() => random.shuffled(words)).join(" ");
    return JSON.stringify({ question: `${story}. What is ${index} + 1?`, answer: index + 1, level: "easy" });
  });
  return new TextEncoder().encode(rows.join("\n"));
}
