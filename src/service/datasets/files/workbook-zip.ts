import { Unzip, type UnzipDecoderConstructor, UnzipInflate, UnzipPassThrough, unzipSync } from "fflate";
import { SaxesParser } from "saxes";
import { PAUSE, type Paced } from "../../../lib/pause.ts";
import { ServiceError } from "../../common/errors.ts";
import { MAX_ROW_BYTES, MAX_UNZIPPED_BYTES } from "../limits.ts";
import { badFile } from "./row.ts";

/** Deflate can grow a thousandfold, so this bounds what is in memory at once. */
const PUSH_BYTES = 2 * 1024;
/** Of the archive and of what comes out of it. */
const PAUSE_BYTES = 128 * 1024;
const MAX_DEPTH = 64;
const MAX_PARTS = 5_000;
/** A real sheet shrinks about tenfold. */
const MAX_RATIO = 200;

/** An element opens where there are `attributes`, and closes with the text since the tag before. Names have no prefix. */
export type XmlEvent = { name: string } & (
  | { attributes: Record<string, string>; text?: never }
  | { attributes?: never; text: string }
);

export function tooLarge(): ServiceError {
  return new ServiceError("too_large", "The workbook is too large once unzipped. Save the sheet as CSV.");
}

export function damaged(): ServiceError {
  return badFile("The file is a zip archive, but no readable xlsx workbook. Save it again as xlsx or CSV.");
}

/** The XML parts of an xlsx file, unzipped only as far as they are read. */
export class WorkbookZip {
  /** The bytes that count against the limit so far. */
  unzipped = 0;
  readonly #bytes: Uint8Array;
  readonly #sizes = new Map<string, number>();

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    let parts = 0;
    try {
      unzipSync(bytes, {
        filter: ({ name, size, originalSize }) => {
          if (++parts > MAX_PARTS || originalSize > Math.max(MAX_ROW_BYTES, size * MAX_RATIO)) throw tooLarge();
          this.#sizes.set(name, originalSize);
          return false;
        },
      });
    } catch (error) {
      throw error instanceof ServiceError ? error : damaged();
    }
  }

  /** Once unzipped. A part that is missing has none. */
  sizeOf(path: string, maxBytes: number): number {
    const size = this.#sizes.get(path) ?? 0;
    if (size > maxBytes) throw tooLarge();
    return size;
  }

  /** A part that is missing has no events. */
  *read(path: string, maxBytes = MAX_UNZIPPED_BYTES): Paced<XmlEvent> {
    if (!this.#sizes.has(path)) return;
    const size = this.sizeOf(path, maxBytes);
    const parser = new SaxesParser({ position: false, xmlns: false } as const);
    let events: XmlEvent[] = [];
    let [text, depth, sinceTag, sincePause] = ["", 0, 0, 0];
    const local = (name: string): string => name.slice(name.indexOf(":") + 1);
    for (const kind of ["text", "cdata"] as const) parser.on(kind, (more) => (text += more));
    parser.on("opentag", ({ name, attributes }) => {
      if (++depth > MAX_DEPTH) throw damaged();
      events.push({ name: local(name), attributes });
      [text, sinceTag] = ["", 0];
    });
    parser.on("closetag", ({ name }) => {
      depth--;
      events.push({ name: local(name), text });
      text = "";
    });
    try {
      for (const piece of this.#unzip(path, size)) {
        sinceTag += piece.length;
        parser.write(piece);
        if (sinceTag > MAX_ROW_BYTES) throw tooLarge();
        yield* events;
        events = [];
        sincePause += PUSH_BYTES + piece.length;
        if (sincePause < PAUSE_BYTES) continue;
        sincePause = 0;
        yield PAUSE;
      }
      parser.close();
    } catch (error) {
      throw error instanceof ServiceError ? error : damaged();
    }
  }

  /** The archive's word on a size is not trusted: what comes out is counted. */
  *#unzip(path: string, declaredSize: number): Generator<string> {
    const decoder = new TextDecoder();
    let [piece, size, isDone] = ["", 0, false];
    const unzip = new Unzip((file) => {
      // A part that is not started would be kept for later.
      const isWanted = file.name === path && !isDone;
      unzip.register(decoderFor(file.compression, isWanted));
      file.ondata = (error, data, isFinal) => {
        if (!isWanted) return;
        if (error) throw error;
        size += data.length;
        this.unzipped += data.length;
        if (size > declaredSize || this.unzipped > MAX_UNZIPPED_BYTES) throw tooLarge();
        piece += decoder.decode(data, { stream: true });
        isDone = isFinal;
      };
      file.start();
    });
    for (let start = 0; start < this.#bytes.length && !isDone; start += PUSH_BYTES) {
      unzip.push(this.#bytes.subarray(start, start + PUSH_BYTES), start + PUSH_BYTES >= this.#bytes.length);
      yield piece;
      piece = "";
    }
  }
}

/** A part that is not wanted passes through as it is. */
function decoderFor(compression: number, isWanted: boolean): UnzipDecoderConstructor {
  if (isWanted) return compression === UnzipPassThrough.compression ? UnzipPassThrough : UnzipInflate;
  return class extends UnzipPassThrough {
    static override compression = compression;
  };
}
