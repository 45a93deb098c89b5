import { MAX_ROW_BYTES } from "../limits.ts";
import { damaged } from "./workbook-zip.ts";

const END_BYTES = Uint32Array.BYTES_PER_ELEMENT;
/** In UTF-8 this many bytes are more characters than a row may have. */
const LONGEST_READ = 4 * MAX_ROW_BYTES;

/**
 * A workbook's distinct texts, as UTF-8 in one buffer: as strings they can take several times the memory.
 * Texts fill it from the front, and the places where they end from the back. Their XML is always larger than both.
 */
export class SharedStrings {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  readonly #encoder = new TextEncoder();
  readonly #decoder = new TextDecoder("utf-8", { fatal: false, ignoreBOM: true });
  #used = 0;
  #count = 0;

  constructor(xmlBytes: number) {
    this.#bytes = new Uint8Array(xmlBytes);
    this.#view = new DataView(this.#bytes.buffer);
  }

  /** Adds to the text that is being read. */
  append(text: string): void {
    const { read, written } = this.#encoder.encodeInto(text, this.#bytes.subarray(this.#used, this.#slot(this.#count)));
    if (read < text.length) throw damaged();
    this.#used += written;
  }

  endText(): void {
    this.#view.setUint32(this.#slot(this.#count++), this.#used);
  }

  at(index: number): string {
    if (!Number.isInteger(index) || index < 0 || index >= this.#count) return "";
    const start = index === 0 ? 0 : this.#view.getUint32(this.#slot(index - 1));
    const end = Math.min(this.#view.getUint32(this.#slot(index)), start + LONGEST_READ);
    return this.#decoder.decode(this.#bytes.subarray(start, end));
  }

  #slot(index: number): number {
    const slot = this.#bytes.length - (index + 1) * END_BYTES;
    if (slot < 0) throw damaged();
    return slot;
  }
}
