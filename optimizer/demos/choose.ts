import type { Demo } from "../../src/engine/domain/version.ts";
import type { Random } from "../../src/lib/random.ts";
import type { Harvested } from "./harvest.ts";

/** Up to `count` demos of one role. It takes their kinds in turn, then prefers different items, then missed problems. */
export function chooseDemos(pool: readonly Harvested[], count: number, random: Random): Demo[] {
  const kinds = [...new Set(pool.map(({ kind }) => kind))].sort();
  const left = random.shuffled(pool);
  const chosen: Demo[] = [];
  while (chosen.length < count && left.length > 0) {
    const kind = kinds[chosen.length % kinds.length];
    const fit = (each: Harvested): number =>
      4 * Number(each.kind === kind) +
      2 * Number(chosen.every(({ source }) => source?.item_id !== each.demo.source?.item_id)) +
      Number(each.wasMissed ?? false);
    const next = left.reduce((best, each) => (fit(each) > fit(best) ? each : best));
    left.splice(left.indexOf(next), 1);
    chosen.push(next.demo);
  }
  // A model copies the last demo most, and the first kind is how a run starts or ends well.
  return chosen.reverse();
}
