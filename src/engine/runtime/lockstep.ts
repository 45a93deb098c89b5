import { Halt, type RunError } from "../domain/errors.ts";
import type { Reply } from "../domain/model.ts";
import { inWaves, keepHalt } from "./waves.ts";

/** A reply, or the failure of a call whose caller can go on without it. */
type Response = Reply | RunError;

/** Decides when a call is sent. */
export type Gate = (send: () => Promise<Response>) => Promise<Response>;

interface QueuedCall {
  send(): Promise<Response>;
  resolve(reply: Response): void;
  reject(halt: Halt): void;
}

/** One of several jobs that run side by side. It pauses only to wait for model calls, which it queues here. */
class Lane<Result> {
  ended: { result: Result } | null = null;
  queue: QueuedCall[] = [];
  readonly #job: (gate: Gate) => Promise<Result>;
  #running: Promise<void> | undefined;
  #onQueued = (): void => {};

  constructor(job: (gate: Gate) => Promise<Result>) {
    this.#job = job;
  }

  /** Hands over the replies to the queued calls, and lets the job go on until it waits again or ends. */
  advance(replies: readonly (Response | Halt)[]): Promise<void> {
    const waiting = new Promise<void>((resolve) => {
      this.#onQueued = resolve;
    });
    const answered = this.queue.splice(0);
    for (const [index, reply] of replies.entries()) {
      if (reply instanceof Halt) answered[index]?.reject(reply);
      else answered[index]?.resolve(reply);
    }
    this.#running ??= this.#job((send) => this.#enqueue(send)).then((result) => {
      this.ended = { result };
    });
    return Promise.race([waiting, this.#running]);
  }

  #enqueue(send: QueuedCall["send"]): Promise<Response> {
    return new Promise((resolve, reject) => {
      this.queue.push({ send, resolve, reject });
      this.#onQueued();
    });
  }
}

/**
 * Runs jobs side by side with their effects in one fixed order, as replay needs. Only one job moves at a time; their
 * calls go out together once all are waiting. A result that `settles` the matter drops the jobs that are still going.
 * Gives the results of those that ended, in index order.
 */
export async function inLockstep<Result>(
  jobs: readonly ((gate: Gate) => Promise<Result>)[],
  settles: (result: Result) => boolean,
): Promise<Result[]> {
  const lanes = jobs.map((job) => new Lane(job));
  const results = (): Result[] => lanes.flatMap(({ ended }) => (ended ? [ended.result] : []));
  for (let live = lanes; live.length > 0; live = live.filter(({ ended }) => !ended)) {
    // A limit is handed back to the job that met it. Any other error is thrown now, before more is journalled.
    const replies = await inWaves(
      live.flatMap(({ queue }) => queue),
      ({ send }) => send().catch(keepHalt),
    );
    for (const lane of live) {
      await lane.advance(replies.splice(0, lane.queue.length));
      if (lane.ended && settles(lane.ended.result)) return results();
    }
  }
  return results();
}
