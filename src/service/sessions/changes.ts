import { systemClock } from "../../engine/runtime/clock.ts";

/** Lets readers wait for a run to get further. */
export class Changes {
  /** Null while nobody waits. */
  #next: AbortController | null = null;

  announce(): void {
    this.#next?.abort();
    this.#next = null;
  }

  /** Resolves once `isReady` holds, or after `ms`. */
  async until(isReady: () => boolean, ms: number): Promise<void> {
    const deadline = Date.now() + ms;
    while (!isReady() && Date.now() < deadline) {
      this.#next ??= new AbortController();
      await systemClock.sleep(deadline - Date.now(), this.#next.signal);
    }
  }
}
