import { getBOMEncoding, normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { chardet } from "jschardet";
import { inOneGo, PAUSE, type Paced } from "./pause.ts";

/** Given every encoding to choose from, the detector misreads short Windows-1252 files. */
const ENCODINGS = ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252"];
const PIECE_BYTES = 32 * 1024;
const PAUSE_BYTES = 32 * PIECE_BYTES;
const LONGEST_CHARACTER = 4;

/** A file's text with no BOM, whether it was saved as UTF-8, UTF-16 or Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  return [...textPieces(bytes, inOneGo(encodingOf(bytes)))].join("");
}

/** The same text a piece at a time, since whole it can take twice the memory of its bytes. */
export function* textPieces(bytes: Uint8Array, encoding: string): Generator<string> {
  const decoder = new TextDecoder(encoding);
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) yield decodePiece(decoder, bytes, start);
}

/** All of the file is tried as UTF-8, since its first accent may come late. The detector gets the piece that fails. */
export function* encodingOf(bytes: Uint8Array): Paced<never, string> {
  const marked = getBOMEncoding(bytes);
  if (marked) return marked;
  const strict = new TextDecoder("utf-8", { fatal: true });
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    if (start % PAUSE_BYTES === 0) yield PAUSE;
    if (isText(() => decodePiece(strict, bytes, start))) continue;
    const sample = bytes.subarray(Math.max(0, start - LONGEST_CHARACTER), start + PIECE_BYTES + LONGEST_CHARACTER);
    const { encoding } = chardet.detect(sample, { includeEncodings: ENCODINGS });
    // The decoder spells utf-16-le as utf-16le.
    return normalizeEncoding(encoding?.replace("16-", "16") ?? "utf-8") ?? "utf-8";
  }
  return "utf-8";
}

function decodePiece(decoder: InstanceType<typeof TextDecoder>, bytes: Uint8Array, start: number): string {
  const end = start + PIECE_BYTES;
  return decoder.decode(bytes.subarray(start, end), { stream: end < bytes.length });
}

/** UTF-16 can pass as UTF-8, but for its NULs. */
function isText(decode: () => string): boolean {
  try {
    return !decode().includes("\0");
  } catch {
    return false;
  }
}
