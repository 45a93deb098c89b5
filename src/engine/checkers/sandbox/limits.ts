export const SANDBOX_LIMITS = {
  /** Function calls and turns of a loop inside QuickJS. */
  steps: 100_000_000,
  memoryBytes: 32 * 2 ** 20,
  stackBytes: 256 * 2 ** 10,
  sourceCharacters: 100_000,
  /** For the output, and again for the result. */
  outputCharacters: 10_000,
  reasonCharacters: 1000,
} as const;
