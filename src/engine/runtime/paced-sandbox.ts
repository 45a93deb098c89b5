import { sha256Hex } from "../../lib/json.ts";
import { letOthersRun } from "../../lib/pause.ts";
import { Halt } from "../domain/errors.ts";
import { MAX_SANDBOX_STEPS } from "../domain/limits.ts";
import type { Execution, MeteredSandbox, Sandbox } from "../domain/sandbox.ts";

/** Nearly every program needs fewer, and this many hold the thread for a few hundredths of a second. */
const SHORT_STEPS = 10_000_000;

/** Runs `work`, which gives the steps that it took, when the thread can spare it. `waiting` throws to stop the wait. */
export type TakeTurn = (work: () => number, waiting: () => void) => Promise<void>;

export interface Pacing {
  /** Without it, a long program runs as soon as others have had the thread once. */
  takeTurn?: TakeTurn | undefined;
  /** By earlier starts of the run. */
  spent?: number;
  /** Throws where no long work may begin. */
  assertMayGoOn?: () => void;
}

/** Leaves a job, which starts again once `wait` is over. */
class Unfinished extends Error {
  readonly wait: () => Promise<void>;

  constructor(wait: () => Promise<void>) {
    super("The job must wait for the thread.");
    this.wait = wait;
  }
}

/**
 * Bounds one job's work in the sandbox, and cuts it into pieces. Checkers cannot await, so a job that has to wait is
 * left and started again. Equal calls give equal results, so what it has run by then is remembered.
 */
export class PacedSandbox {
  readonly sandbox: Sandbox = {
    run: (...input) => this.#execute(["run", input], (sandbox) => sandbox.run(...input)),
    test: (...input) => this.#execute(["test", input], (sandbox) => sandbox.test(...input)),
    call: (...input) => this.#execute(["call", input], (sandbox) => sandbox.call(...input)),
    compile: (...input) => this.#execute(["compile", input], (sandbox) => sandbox.compile(...input)),
  };
  readonly #inner: MeteredSandbox;
  readonly #takeTurn: TakeTurn;
  readonly #assertMayGoOn: () => void;
  readonly #results = new Map<string, Execution>();
  /** Calls that took more than a short program may. */
  readonly #long = new Set<string>();
  #spent: number;
  #reported: number;
  #spentAtPause: number;

  constructor(inner: MeteredSandbox, { takeTurn = afterOthers, spent = 0, assertMayGoOn = () => {} }: Pacing) {
    this.#inner = inner;
    this.#takeTurn = takeTurn;
    this.#assertMayGoOn = assertMayGoOn;
    this.#spent = this.#reported = this.#spentAtPause = spent;
  }

  /** `job` must be safe to start again. */
  async finish<Result>(job: () => Result | Promise<Result>): Promise<Result> {
    for (;;) {
      try {
        return await job();
      } catch (error) {
        if (!(error instanceof Unfinished)) throw error;
        await error.wait();
        this.notePause();
      }
    }
  }

  /** Says that the job has let go of the thread, as it does for a model's reply. */
  notePause(): void {
    this.#spentAtPause = this.#spent;
  }

  /** The steps taken since this was last asked. */
  newSteps(): number {
    const steps = this.#spent - this.#reported;
    this.#reported = this.#spent;
    return steps;
  }

  #execute<Success>(call: unknown, work: (sandbox: Sandbox) => Execution<Success>): Execution<Success> {
    const key = sha256Hex(JSON.stringify(call));
    const known = this.#results.get(key);
    if (known) return known as Execution<Success>;
    if (this.#spent >= MAX_SANDBOX_STEPS) throw new Halt("max_sandbox_steps");
    if (this.#spent - this.#spentAtPause >= SHORT_STEPS) {
      this.#assertMayGoOn();
      throw new Unfinished(letOthersRun);
    }
    const attempt = (limit: number): { execution: Execution<Success>; steps: number } => {
      const meter = { limit, steps: 0 };
      const execution = work(this.#inner.metered(meter));
      this.#spent += meter.steps;
      if (meter.steps <= limit) this.#results.set(key, execution);
      return { execution, steps: meter.steps };
    };
    if (!this.#long.has(key)) {
      const { execution, steps } = attempt(SHORT_STEPS);
      if (steps <= SHORT_STEPS) return execution;
      this.#long.add(key);
    }
    this.#assertMayGoOn();
    const inFull = (): number => attempt(Number.POSITIVE_INFINITY).steps;
    throw new Unfinished(() => this.#takeTurn(inFull, this.#assertMayGoOn).catch(leaveToJob));
  }
}

async function afterOthers(work: () => number): Promise<void> {
  await letOthersRun();
  work();
}

/** The job meets the limit again when it starts, at a place where it can record it. */
function leaveToJob(error: unknown): void {
  if (!(error instanceof Halt)) throw error;
}
