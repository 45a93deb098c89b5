export interface Clock {
  now(): number;
  /** Resolves after `ms`, or as soon as `signal` aborts. */
  sleep(ms: number, signal: AbortSignal): Promise<void>;
  /** Calls `ring` when `sleep` would resolve, unless the function that it returns is called first. */
  timer(ms: number, signal: AbortSignal, ring: () => void): () => void;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  sleep: (ms, signal) => new Promise((resolve) => systemClock.timer(ms, signal, resolve)),
  timer(ms, signal, ring) {
    const clear = (): void => {
      clearTimeout(timeout);
      signal.removeEventListener("abort", wake);
    };
    const wake = (): void => {
      clear();
      ring();
    };
    const timeout = setTimeout(wake, ms);
    signal.addEventListener("abort", wake);
    if (signal.aborted) wake();
    return clear;
  },
};
