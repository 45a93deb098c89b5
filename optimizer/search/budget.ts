import type { Caps } from "../../src/service/optimizations/schemas.ts";
import type { Meter } from "./meter.ts";
import type { ScoredRun } from "./runner.ts";
import { average, shareOf, total } from "./spending.ts";

const FIRST_WAVE = 12;
const MAX_WAVE = 32;

/** Amounts here are shares of the caps, from 0 to 1. The server enforces the caps; this plans within them. */
export class Budget {
  readonly #meter: Meter;
  readonly #caps: Caps;

  constructor(meter: Meter, caps: Caps) {
    this.#meter = meter;
    this.#caps = caps;
  }

  get used(): number {
    return shareOf(this.#meter.spent, this.#caps);
  }

  /** A run with its grading. */
  perRun(runs: readonly ScoredRun[]): number {
    const graded = average(runs.map(({ cost, grading }) => total(grading ? [cost, grading] : [cost])));
    return Math.max(shareOf(graded, this.#caps), 1 / this.#caps.max_calls);
  }

  /**
   * Works through the first items, for as long as one more seems to fit under `limit`. The budget is read only between
   * waves, with nothing in flight, so the order of replies cannot move the end.
   */
  async each<Item, Result>(
    items: readonly Item[],
    limit: number,
    expected: number,
    work: (item: Item) => Promise<Result>,
  ): Promise<Result[]> {
    const start = this.used;
    const results: Result[] = [];
    while (results.length < items.length) {
      const perItem = (expected + this.used - start) / (results.length + 1);
      const affordable = (limit - this.used) / perItem;
      if (affordable < 1) break;
      const size = Math.min(Math.ceil(affordable / 3), results.length === 0 ? FIRST_WAVE : MAX_WAVE);
      for (const settled of await Promise.allSettled(items.slice(results.length, results.length + size).map(work))) {
        if (settled.status === "rejected") throw settled.reason;
        results.push(settled.value);
      }
    }
    return results;
  }
}
