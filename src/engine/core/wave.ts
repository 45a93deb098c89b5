/** A Worker may await six responses at once. */
const CONNECTIONS = 6;

/**
 * Runs independent calls side by side. Results, and the error if there is one, are taken in index order and only once
 * every call has settled, so that nothing depends on which reply came first.
 */
export async function inWaves<Item, Result>(
  items: readonly Item[],
  run: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += CONNECTIONS) {
    for (const settled of await Promise.allSettled(items.slice(start, start + CONNECTIONS).map(run))) {
      if (settled.status === "rejected") throw settled.reason;
      results.push(settled.value);
    }
  }
  return results;
}
