/** Yielded between the pieces of a long job, where whoever drives it may let other work run. */
export const PAUSE = Symbol("pause");
export type Pause = typeof PAUSE;

/** Items with pauses among them, and then a result. A step that reads one passes its pauses on. */
export type Paced<Item, Result = void> = Generator<Item | Pause, Result>;

/** A Worker has one thread for all its requests, and awaiting a promise that is already settled does not share it. */
export function letOthersRun(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 0));
}

/** A loop over the items that passes the pauses on. */
export function* eachOf<Item>(items: Iterable<Item | Pause>, use: (item: Item) => void): Paced<never> {
  for (const item of items) {
    if (item === PAUSE) yield PAUSE;
    else use(item);
  }
}

/** For a caller that has the thread to itself. */
export function* withoutPauses<Item>(items: Iterable<Item | Pause>): Generator<Item> {
  for (const item of items) if (item !== PAUSE) yield item;
}

/** The result of a job, with no pause taken. */
export function inOneGo<Result>(job: Paced<never, Result>): Result {
  for (;;) {
    const step = job.next();
    if (step.done) return step.value;
  }
}
