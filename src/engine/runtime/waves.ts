import { Halt } from "../domain/errors.ts";

/** A Worker may await six responses at once. */
export const CONNECTIONS = 6;

/**
 * Runs independent calls side by side. Results, and the error if there is one, are taken in index order and only once
 * every call has settled, so that nothing depends on which reply came first. `callsEach` is how many one item makes at once.
 */
export async function inWaves<Item, Result>(
  items: readonly Item[],
  run: (item: Item) => Promise<Result>,
  callsEach = 1,
): Promise<Result[]> {
  const width = Math.floor(CONNECTIONS / callsEach);
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += width) {
    for (const settled of await Promise.allSettled(items.slice(start, start + width).map(run))) {
      if (settled.status === "rejected") throw settled.reason;
      results.push(settled.value);
    }
  }
  return results;
}

/** For `catch`: returns a `Halt` instead of throwing it, so that the other calls of the wave are not lost. */
export function keepHalt(error: unknown): Halt {
  if (error instanceof Halt) return error;
  throw error;
}
