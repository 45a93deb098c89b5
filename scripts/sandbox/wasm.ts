// As much of WebAssembly's binary format as metering needs.

export const SECTION = { function: 3, global: 6, export: 7, code: 10, data: 11 } as const;
export const OP = {
  unreachable: 0x00,
  loop: 0x03,
  if: 0x04,
  end: 0x0b,
  call: 0x10,
  localGet: 0x20,
  localTee: 0x22,
  globalGet: 0x23,
  globalSet: 0x24,
  i32Const: 0x41,
  i32LessThan: 0x48,
  i32Sub: 0x6b,
  i32ShiftRight: 0x76,
  i32FromI64: 0xa7,
  extended: 0xfc,
} as const;
export const TYPE = { none: 0x40, i32: 0x7f, i64: 0x7e } as const;
export const MEMORY_COPY = 10;
export const MEMORY_FILL = 11;

export class Reader {
  readonly bytes: Uint8Array;
  at = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    const byte = this.bytes[this.at++];
    if (byte === undefined) throw new Error("The module ends too early.");
    return byte;
  }

  /** LEB128, read as unsigned. */
  number(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
  }

  take(length = this.bytes.length - this.at): Uint8Array {
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }
}

export function unsigned(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...unsigned(value >>> 7)];
}

/** `i32.const`, for a value that is not negative. */
export function constant(value: number): number[] {
  const digits = (rest: number): number[] => (rest < 0x40 ? [rest] : [(rest & 0x7f) | 0x80, ...digits(rest >>> 7)]);
  return [OP.i32Const, ...digits(value)];
}

export function join(parts: ArrayLike<number>[]): Uint8Array {
  return Buffer.concat(parts.map((part) => Uint8Array.from(part)));
}

export function sized(content: ArrayLike<number>): Uint8Array {
  return join([unsigned(content.length), content]);
}

export interface Instruction {
  op: number;
  /** Its first immediate, if it has any. */
  operand?: number;
  bytes: Uint8Array;
}

function countImmediates(op: number): number {
  const within = (low: number, high: number): boolean => op >= low && op <= high;
  if (op === 0x11 || within(0x28, 0x3e)) return 2;
  if (within(0x02, 0x04) || within(0x0c, 0x0e) || op === OP.call || within(0x20, 0x24) || within(0x3f, 0x42)) return 1;
  if (op === OP.extended) return 1;
  if ([0x00, 0x01, 0x05, 0x0b, 0x0f, 0x1a, 0x1b].includes(op) || within(0x43, 0xc4)) return 0;
  throw new Error(`Metering does not know the instruction 0x${op.toString(16)}.`);
}

export function readInstruction(reader: Reader): Instruction {
  const start = reader.at;
  const op = reader.byte();
  const [operand] = Array.from({ length: countImmediates(op) }, () => reader.number());
  if (op === 0x0e) for (let label = 0; label <= Number(operand); label++) reader.number();
  if (op === 0x43) reader.take(4);
  if (op === 0x44) reader.take(8);
  if (op === OP.extended) {
    if (operand === MEMORY_COPY) reader.take(2);
    else if (operand === MEMORY_FILL) reader.take(1);
    else if (Number(operand) > 7) throw new Error(`Metering does not know the instruction 0xfc ${operand}.`);
  }
  return { op, operand, bytes: reader.bytes.subarray(start, reader.at) };
}

const HEADER_BYTES = 8;

/** A module's sections by id, in their order. */
export function readSections(module: Uint8Array): Map<number, Uint8Array> {
  const reader = new Reader(module.subarray(HEADER_BYTES));
  const sections = new Map<number, Uint8Array>();
  while (!reader.done) sections.set(reader.byte(), reader.take(reader.number()));
  return sections;
}

export function writeModule(sections: Map<number, Uint8Array>): Uint8Array {
  const header = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  return join([header, ...[...sections].flatMap(([id, content]) => [[id], sized(content)])]);
}
