import type { TakeTurn } from "../../engine/runtime/paced-sandbox.ts";

const POLL_MS = 20;
/** After this long in silence, a place belongs to a request or an object that has died. */
const LAPSE_MS = 10_000;
/** The longest program is followed by 200 ms. The clock stands still during work on Workers, so steps are counted. */
const STEPS_PER_RESTING_MS = 500_000;

/** Shared by all in the isolate. They poll, since a promise should not outlive the request that made it. */
const queue = new Set<{ seenAt: number }>();

/**
 * Runs long programs one at a time, in the order they came, with a rest after each. A request needs the thread several
 * times, and would otherwise wait for every such program at each of them.
 */
export const takeTurn: TakeTurn = async (work, waiting) => {
  const place = { seenAt: 0 };
  try {
    for (let isFirst = false; !isFirst; ) {
      queue.add(place);
      place.seenAt = Date.now();
      const [first = place] = queue;
      if (place.seenAt - first.seenAt > LAPSE_MS) queue.delete(first);
      isFirst = first === place;
      await scheduler.wait(POLL_MS);
      waiting();
    }
    const steps = work();
    // The first wait brings the clock up to date, or the rest would be over before it began.
    await scheduler.wait(1);
    await scheduler.wait(steps / STEPS_PER_RESTING_MS);
  } finally {
    queue.delete(place);
  }
};
