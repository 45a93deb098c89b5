import type { ChildProcess } from "node:child_process";

/** What one of the program's streams is joined to. A number is a file descriptor. */
export type Stdio = "pipe" | "inherit" | "ignore" | number;

export interface GuardedOptions {
  /** The whole environment. Default: this process's. */
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  /** Default: `ignore`. */
  stdin?: Stdio;
  /** Default: `inherit`. */
  stdout?: Stdio;
  /** Default: `inherit`. */
  stderr?: Stdio;
  /** The time between SIGTERM and SIGKILL. Default: 3000. */
  graceMs?: number;
}

export interface Guarded {
  /** The guard. Its `stdin`, `stdout` and `stderr` are the program's, where `pipe` was asked for. */
  child: ChildProcess;
  /** The program's status as a shell reports it (127: could not run; 128 + n: signal n), once its group has ended. */
  exited: Promise<number>;
  /** Signals the program and all that it started. */
  signal(name: NodeJS.Signals): Promise<void>;
  /** Ends the group and waits for that. Safe to call again. */
  stop(): Promise<void>;
}

/** Runs a program in a process group of its own, which ends when the program or this process does, however that happens. */
export function spawnGuarded(command: string, args: readonly string[], options?: GuardedOptions): Guarded;
