/** What the metered module tells its host, as the first argument of the import `signal`. */
export const SIGNALS = { promiseCreated: 1, stack: 2, memory: 3 } as const;
