import { SIGNALS } from "../../src/engine/checkers/sandbox/signals.ts";
import {
  constant,
  type Instruction,
  join,
  MEMORY_COPY,
  MEMORY_FILL,
  OP,
  Reader,
  readInstruction,
  readSections,
  SECTION,
  sized,
  TYPE,
  unsigned,
  writeModule,
} from "./wasm.ts";

// Places in the pinned build, which has no names. docs/development.md says how to find them in another.
const IMPORTED_FUNCTIONS = 19;
/** `freeHostRef(i32, i32)`, which QuickJS never calls, as the host keeps its one function alive. */
const SIGNAL_IMPORT = 18;
const PROMISE_CONSTRUCTOR = 687;
const [FUEL, LENGTH] = [1, 2];

/** A program could catch these errors and carry on, so the code that would raise them signals the host. */
const FATAL_MESSAGES = {
  "stack overflow": SIGNALS.stack,
  "out of memory": SIGNALS.memory,
  "out of memory in regexp execution": SIGNALS.memory,
  "string too long": SIGNALS.memory,
  "BigInt is too large": SIGNALS.memory,
  "BigInt is too large to allocate": SIGNALS.memory,
};
const LOG2_BYTES_PER_STEP = 4;

/** Takes `cost` from the fuel, and traps when it is gone. */
function spend(cost: number[]): number[] {
  const subtract = [OP.globalGet, FUEL, ...cost, OP.i32Sub, OP.globalSet, FUEL];
  return [...subtract, OP.globalGet, FUEL, ...constant(0), OP.i32LessThan, OP.if, TYPE.none, OP.unreachable, OP.end];
}

const SPEND_STEP = spend(constant(1));
const SPEND_LENGTH = [
  ...[OP.globalSet, LENGTH],
  ...spend([OP.globalGet, LENGTH, ...constant(LOG2_BYTES_PER_STEP), OP.i32ShiftRight]),
  ...[OP.globalGet, LENGTH],
];

function readStaticMemory(section: Reader): Buffer {
  const memory = Buffer.alloc(1 << 20);
  for (let left = section.number(); left > 0; left--) {
    const [, address] = [section.number(), readInstruction(section).operand, section.byte()];
    memory.set(section.take(section.number()), address);
  }
  return memory;
}

function findFatalMessages(memory: Buffer): Map<number | undefined, number> {
  const signals = new Map<number | undefined, number>();
  for (const [message, signal] of Object.entries(FATAL_MESSAGES)) {
    const address = memory.indexOf(`${message}\0`);
    if (address < 0) throw new Error(`The module has no message "${message}".`);
    signals.set(address, signal);
  }
  return signals;
}

function meterBody(body: Reader, fatal: Map<number | undefined, number>): Uint8Array {
  for (let groups = body.number(); groups > 0; groups--) {
    body.number();
    body.byte();
  }
  const declarations = body.bytes.subarray(0, body.at);
  const code: Instruction[] = [];
  while (!body.done) code.push(readInstruction(body));
  const metered = code.flatMap(({ op, operand, bytes }, index) => {
    if (op === OP.loop) return [bytes, SPEND_STEP];
    if (op === OP.extended && (operand === MEMORY_COPY || operand === MEMORY_FILL)) return [SPEND_LENGTH, bytes];
    // A message is raised as `throw(context, message, 0)`. Elsewhere its address is just a number.
    const raises = op === OP.i32Const && code[index + 1]?.operand === 0 && code[index + 2]?.op === OP.call;
    const signal = raises ? fatal.get(operand) : undefined;
    return signal ? [[...constant(signal), ...constant(0), OP.call, SIGNAL_IMPORT], bytes] : [bytes];
  });
  return join([declarations, SPEND_STEP, ...metered]);
}

/** Calls the constructor at `original`, and signals the address of the promise that it made. */
function watchPromises(original: number): Uint8Array {
  const result = 4;
  return join([
    [1, 1, TYPE.i64],
    [0, 1, 2, 3].flatMap((parameter) => [OP.localGet, parameter]),
    [OP.call, ...unsigned(original), OP.localTee, result],
    [...constant(SIGNALS.promiseCreated), OP.localGet, result, OP.i32FromI64, OP.call, SIGNAL_IMPORT, OP.end],
  ]);
}

/** Adds a fuel counter to every function, loop and bulk copy of QuickJS, and the signals that its host needs. */
export function meter(module: Uint8Array): Uint8Array {
  const sections = readSections(module);
  const open = (id: number): Reader => new Reader(sections.get(id) ?? new Uint8Array());
  const append = (id: number, entries: ArrayLike<number>[]): void => {
    const section = open(id);
    sections.set(id, join([unsigned(section.number() + entries.length), section.take(), ...entries]));
  };

  const fatal = findFatalMessages(readStaticMemory(open(SECTION.data)));
  const code = open(SECTION.code);
  const bodies = Array.from({ length: code.number() }, () => meterBody(new Reader(code.take(code.number())), fatal));

  const functions = open(SECTION.function);
  const types = Array.from({ length: functions.number() }, () => functions.number());
  const watched = PROMISE_CONSTRUCTOR - IMPORTED_FUNCTIONS;
  bodies.push(...bodies.splice(watched, 1, watchPromises(IMPORTED_FUNCTIONS + bodies.length)));
  append(SECTION.function, [unsigned(Number(types[watched]))]);
  sections.set(SECTION.code, join([unsigned(bodies.length), ...bodies.map(sized)]));

  const [mutable, globalKind] = [1, 3];
  // Enough for the start function, which runs before the host can set the fuel.
  const counter = [TYPE.i32, mutable, ...constant(1 << 20), OP.end];
  append(SECTION.global, [counter, counter]);
  append(SECTION.export, [join([sized(Buffer.from("fuel")), [globalKind, FUEL]])]);
  return writeModule(sections);
}
