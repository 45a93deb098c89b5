import type { Execution, Meter, MeteredSandbox, Sandbox } from "../../domain/sandbox.ts";
import { Guest, type GuestSnapshot } from "./guest.ts";
import { SANDBOX_LIMITS } from "./limits.ts";
import { call, compile, run, test } from "./operations.ts";

export { type CodeResult, codeChecker, verdictOf } from "./checker.ts";
export { HELPERS_HINT } from "./guest/helpers.ts";
export { SANDBOX_LIMITS };

const PAGES = SANDBOX_LIMITS.memoryBytes / 2 ** 16;

/** `module` is quickjs.wasm, compiled by the host. */
export function createSandbox(module: WebAssembly.Module): MeteredSandbox {
  // One memory, wiped for each instance. New ones would pile up until the host collects its garbage.
  let memory: WebAssembly.Memory | undefined;
  // Starting QuickJS takes longer than most programs, so it is done once. No program has run when this is taken.
  let started: GuestSnapshot | undefined;
  function metered(meter?: Meter): Sandbox {
    function execute<Success>(work: (guest: Guest) => Success): Execution<Success> {
      if (memory) new Uint8Array(memory.buffer).fill(0);
      else memory = new WebAssembly.Memory({ initial: PAGES, maximum: PAGES });
      const guest = new Guest(module, memory, started);
      started ??= guest.snapshot();
      if (meter) guest.machine.stopAfter(meter.limit - meter.steps);
      const execution = guest.execute(() => work(guest));
      if (meter) meter.steps += guest.machine.steps;
      return execution;
    }
    return {
      run: (source, options) => execute((guest) => run(guest, source, options)),
      test: (source, tests) => execute<unknown>((guest) => test(guest, source, tests)),
      call: (source, name, args) => execute((guest) => call(guest, source, name, args)),
      compile: (source) => execute<unknown>((guest) => compile(guest, source)),
    };
  }
  return { ...metered(), metered };
}
