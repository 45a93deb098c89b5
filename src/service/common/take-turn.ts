import type { TakeTurn } from "../../engine/runtime/paced-sandbox.ts";

const POLL_MS = 20;
/** After this long in silence, a place belongs to a request or an object that has died. */
const LAPSE_MS = 10_000;
/** The longest program is followed by 400 ms. The clock stands still during work on Workers, so steps are counted. */
const STEPS_PER_RESTING_MS = 250_000;

/** Shared by all in the isolate. They poll, since a promise should not outlive the request that made it. */
const queue = new Set<{ seenAt: number }>();
let restsUntil = 0;

/**
 * Runs long programs one at a time, in the order they came, with a rest after each. A request needs the thread several
 * times, and would otherwise wait for every such program at each of them.
 */
export const takeTurn: TakeTurn = async (work, waiting) => {
  const place = { seenAt: 0 };
  try {
    for (let isDue = false; !isDue; ) {
      queue.add(place);
      place.seenAt = Date.now();
      const [first = place] = queue;
      if (place.seenAt - first.seenAt > LAPSE_MS) queue.delete(first);
      isDue = first === place && place.seenAt >= restsUntil;
      await scheduler.wait(POLL_MS);
      waiting();
    }
    const steps = work();
    // The wait brings the clock up to date, or the rest would be over before it began.
    await scheduler.wait(1);
    restsUntil = Date.now() + steps / STEPS_PER_RESTING_MS;
  } finally {
    queue.delete(place);
  }
};
