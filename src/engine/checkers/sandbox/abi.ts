// The pinned build's imports and exports, whose names are minified. Its own glue is asynchronous, and reads the clock.
import type { SandboxLimit } from "../../domain/sandbox.ts";
import { SANDBOX_LIMITS } from "./limits.ts";
import { SIGNALS } from "./signals.ts";

const EXPORTS = {
  initialize: "u",
  malloc: "v",
  setMaxStackSize: "D",
  getUndefined: "E",
  newRuntime: "K",
  newContext: "N",
  freeCString: "S",
  newString: "_",
  getString: "$",
  isJobPending: "fa",
  executePendingJob: "ga",
  call: "ma",
  resolveException: "na",
  evaluate: "pa",
  newFunction: "Da",
  argument: "Ea",
} as const;

export type Abi = Record<keyof typeof EXPORTS, (...args: number[]) => number> & { fuel: { value: number } };

/** Thrown through QuickJS, past every `catch` of the program. The instance is of no use afterwards. */
export class Stopped extends Error {
  readonly limit: SandboxLimit;

  constructor(limit: SandboxLimit) {
    super(limit);
    this.limit = limit;
  }
}

export interface Hooks {
  onCall(argv: number): void;
  onPromise(address: number): void;
}

const TM_GMTOFF = 36;
const STEPS_PER_HOST_CALL = 200;

/** `hasContext` is for a memory that will be restored with one in it. */
export function instantiate(
  module: WebAssembly.Module,
  memory: WebAssembly.Memory,
  hooks: Hooks,
  hasContext: boolean,
): Abi {
  let started = hasContext;
  const stop = (limit: SandboxLimit): never => {
    throw new Stopped(limit);
  };
  const abort = (): never => {
    throw new WebAssembly.RuntimeError("QuickJS aborted");
  };
  const imports = {
    // Files, the environment, timers and modules: all absent.
    ...Object.fromEntries([..."cdefghijlno"].map((name) => [name, () => 0])),
    a: memory,
    b: abort,
    q: abort,
    r: abort,
    // resize_heap
    k: () => stop("memory"),
    // localtime: always UTC.
    m: (_time: bigint, tm: number) => new DataView(memory.buffer).setInt32(tm + TM_GMTOFF, 0),
    // date_now: a new context seeds Math.random with it.
    p: () => (started ? stop("clock") : 1e12),
    // callFunction
    s: (_context: number, _self: number, _count: number, argv: number) => {
      abi.fuel.value -= STEPS_PER_HOST_CALL;
      hooks.onCall(argv);
      return 0;
    },
    t: (signal: number, address: number) => {
      if (signal === SIGNALS.promiseCreated) hooks.onPromise(address);
      else stop(signal === SIGNALS.stack ? "stack" : "memory");
    },
  };
  const { exports } = new WebAssembly.Instance(module, { a: imports });
  const named = Object.entries({ ...EXPORTS, fuel: "fuel" }).map(([name, minified]) => [name, exports[minified]]);
  const abi = Object.fromEntries(named) as Abi;
  abi.fuel.value = SANDBOX_LIMITS.steps;
  abi.initialize();
  return {
    ...abi,
    newContext(runtime = 0) {
      const context = abi.newContext(runtime, 0);
      started = true;
      return context;
    },
  };
}
