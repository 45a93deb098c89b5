import type { Document } from "./document.ts";

/** What a program can run out of. Asking for the time ends it too, as does whatever else the sandbox lacks `support` for. */
export type SandboxLimit = "work" | "memory" | "stack" | "clock" | "support";

/** Why a program did not end well. `reason` is whole: it already names the place. */
export interface Failure {
  /** `stopped` and `open_promise` say nothing about whether the program is right. */
  status: "syntax_error" | "no_function" | "threw" | "assertion_failed" | "open_promise" | "stopped";
  reason: string;
  /** Set with `stopped`. */
  limit?: SandboxLimit;
  /** Which source `line` is in. */
  file?: "program" | "tests";
  line?: number;
}

export type Execution<Success = unknown> = (({ status: "ok" } & Success) | Failure) & {
  /** What it printed, cut at the limit. */
  output: string;
  /** How many assertions held, as the host counted them. */
  assertions: number;
};

export interface ProgramResult {
  /** As `console.log` prints it: a string bare, a BigInt without `n`, a fraction as `1/3`. */
  text: string;
  from: "named_variable" | "completion" | "printed" | "last_variable";
  variable?: string;
}

export interface RunOptions {
  variable?: string;
  /** Objects come as JSON, and what was printed last is the result unless the program ends by declaring a variable. */
  asAnswer?: boolean;
  /** What the program finds in `documents` and `tables`. */
  documents?: readonly Document[];
}

/** Runs untrusted JavaScript. Each call starts afresh, and equal calls give equal results. */
export interface Sandbox {
  /** The result is `variable` if the program set it, else its completion value, else the last variable it declared. */
  run(source: string, options?: RunOptions): Execution<{ result?: ProgramResult }>;
  /**
   * Runs an answer and then its tests, with frozen built-ins and no helpers. Only the tests' assertions count, and
   * `ok` needs at least one, and each of them to run on awaited values. Otherwise the status is `assertion_failed`.
   */
  test(source: string, tests: string): Execution;
  /** Calls the function `name` that the source defines. Arguments and `value` are JSON; a promise is awaited. */
  call(source: string, name: string, args: readonly unknown[]): Execution<{ value?: unknown }>;
  /** Runs nothing. */
  compile(source: string): Execution;
}

/** Counts the steps of executions. One that passes `limit` is stopped, and `steps` is then above it. */
export interface Meter {
  readonly limit: number;
  steps: number;
}

export interface MeteredSandbox extends Sandbox {
  /** The sandbox's own limit still holds. */
  metered(meter: Meter): Sandbox;
}
