import type { SandboxLimit } from "../../domain/sandbox.ts";
import { type Abi, type Hooks, instantiate, Stopped } from "./abi.ts";
import { SANDBOX_LIMITS } from "./limits.ts";

/** The address of a JavaScript value in the machine. Nothing is freed: the whole machine is thrown away. */
export type Handle = number;
export type Completion = { value: Handle } | { thrown: Handle };

/** Flags of JS_Eval. With `async` a script may use `await`, and gives a promise of `{value}`. */
export const EVAL = { compileOnly: 1 << 5, async: 1 << 7 } as const;

// Offsets in QuickJS's JSObject and JSPromiseData.
const OBJECT = { references: 0, data: 32 };
const PROMISE = { state: 0, handled: 20, result: 24 };
const [PENDING, REJECTED] = [0, 2];

/** All that a machine is between two calls. */
export interface Snapshot {
  /** Those that are not all zeros, by address. */
  pages: Map<number, Uint8Array>;
  steps: number;
  runtime: number;
  context: number;
  send: Handle;
  promises: readonly number[];
}

const PAGE_BYTES = 2 ** 16;

/** One fresh QuickJS. Its only way out is `send(text)`, which calls `receive`. */
export class Machine {
  readonly send: Handle;
  readonly #abi: Abi;
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  readonly #runtime: number;
  readonly #context: number;
  readonly #promises: number[] = [];
  #allowed: number = SANDBOX_LIMITS.steps;

  constructor(
    module: WebAssembly.Module,
    memory: WebAssembly.Memory,
    receive: (text: string) => void,
    snapshot?: Snapshot,
  ) {
    this.#bytes = new Uint8Array(memory.buffer);
    this.#view = new DataView(memory.buffer);
    const hooks: Hooks = {
      onCall: (argv) => receive(this.text(this.#abi.argument(argv, 0))),
      onPromise: (address) => this.#keepPromise(address),
    };
    this.#abi = instantiate(module, memory, hooks, snapshot !== undefined);
    if (snapshot) {
      for (const [address, page] of snapshot.pages) this.#bytes.set(page, address);
      this.#abi.fuel.value = this.#allowed - snapshot.steps;
      this.#runtime = snapshot.runtime;
      this.#context = snapshot.context;
      this.send = snapshot.send;
      this.#promises.push(...snapshot.promises);
      return;
    }
    this.#runtime = this.#abi.newRuntime();
    this.#abi.setMaxStackSize(this.#runtime, SANDBOX_LIMITS.stackBytes);
    this.#context = this.#abi.newContext(this.#runtime);
    this.send = this.#abi.newFunction(this.#context, this.#write("send").address, 1, 0, 1);
  }

  snapshot(): Snapshot {
    const pages = new Map<number, Uint8Array>();
    const words = new Int32Array(this.#bytes.buffer);
    for (let word = 0; word < words.length; word++) {
      if (words[word] === 0) continue;
      const address = 4 * word - ((4 * word) % PAGE_BYTES);
      if (!pages.has(address)) pages.set(address, this.#bytes.slice(address, address + PAGE_BYTES));
    }
    const { steps, send } = this;
    return { pages, steps, runtime: this.#runtime, context: this.#context, send, promises: [...this.#promises] };
  }

  /** Taken so far, its start included. */
  get steps(): number {
    return this.#allowed - this.#abi.fuel.value;
  }

  /** Lowers the limit on steps. */
  stopAfter(limit: number): void {
    const { steps } = this;
    this.#allowed = Math.min(this.#allowed, limit);
    this.#abi.fuel.value = this.#allowed - steps;
  }

  evaluate(source: string, file: string, flags = 0): Completion {
    const { address, length } = this.#write(source);
    return this.#complete(this.#abi.evaluate(this.#context, address, length, this.#write(file).address, 0, flags));
  }

  /** A string among the arguments must not hold U+0000. */
  call(callee: Handle, ...args: (Handle | string)[]): Completion {
    const argv = this.#abi.malloc(4 * args.length);
    for (const [index, arg] of args.entries()) {
      const handle = typeof arg === "string" ? this.#abi.newString(this.#context, this.#write(arg).address) : arg;
      this.#view.setUint32(argv + 4 * index, handle, true);
    }
    return this.#complete(this.#abi.call(this.#context, callee, this.#abi.getUndefined(), args.length, argv));
  }

  text(value: Handle): string {
    const address = this.#abi.getString(this.#context, value);
    const text = new TextDecoder().decode(this.#bytes.subarray(address, this.#bytes.indexOf(0, address)));
    this.#abi.freeCString(this.#context, address);
    return text;
  }

  /** Runs promise jobs until none is left. */
  drain(): void {
    const lastContext = this.#abi.malloc(4);
    while (this.#abi.isJobPending(this.#runtime)) this.#abi.executePendingJob(this.#runtime, -1, lastContext);
  }

  hasOpenPromise(): boolean {
    return this.#promises.some((promise) => this.#field(promise, PROMISE.state) === PENDING);
  }

  /** The reason of the first rejection that nothing handled. */
  unhandledRejection(): Handle | undefined {
    const found = this.#promises.find(
      (promise) => this.#field(promise, PROMISE.state) === REJECTED && !this.#field(promise, PROMISE.handled),
    );
    return found && this.#word(found + OBJECT.data) + PROMISE.result;
  }

  /** The limit behind an error that came out of the machine, if any. */
  limitBehind(error: unknown): SandboxLimit | undefined {
    if (error instanceof Stopped) return error.limit;
    if (this.#abi.fuel.value < 0) return "work";
    // The host's own stack, where QuickJS recurses without looking at its limit.
    if (error instanceof RangeError) return "stack";
    // Any other trap is QuickJS failing inside its own memory.
    return error instanceof WebAssembly.RuntimeError ? "memory" : undefined;
  }

  /** QuickJS frees a promise as soon as nothing refers to it, and would take its state along. */
  #keepPromise(address: number): void {
    if (address === 0) return;
    this.#view.setUint32(address + OBJECT.references, this.#word(address + OBJECT.references) + 1, true);
    this.#promises.push(address);
  }

  #word(address: number): number {
    return this.#view.getUint32(address, true);
  }

  #field(promise: number, offset: number): number {
    return this.#word(this.#word(promise + OBJECT.data) + offset);
  }

  #complete(value: Handle): Completion {
    const thrown = this.#abi.resolveException(this.#context, value);
    return thrown ? { thrown } : { value };
  }

  #write(text: string): { address: number; length: number } {
    const bytes = new TextEncoder().encode(`${text}\0`);
    const address = this.#abi.malloc(bytes.length);
    this.#bytes.set(bytes, address);
    return { address, length: bytes.length - 1 };
  }
}
