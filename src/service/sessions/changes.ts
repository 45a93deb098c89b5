import { systemClock } from "../../engine/core/clock.ts";

/** Lets readers wait for a run to get further. */
export class Changes {
  #next = new AbortController();

  announce(): void {
    this.#next.abort();
    this.#next = new AbortController();
  }

  /** Resolves once `isReady` holds, or after `ms`. */
  async until(isReady: () => boolean, ms: number): Promise<void> {
    const deadline = Date.now() + ms;
    while (!isReady() && Date.now() < deadline) await systemClock.sleep(deadline - Date.now(), this.#next.signal);
  }
}
