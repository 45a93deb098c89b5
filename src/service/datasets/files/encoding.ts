import { concatBytes } from "@noble/hashes/utils.js";
import { badFile } from "./row.ts";

const PIECE_BYTES = 64 * 1024;
const UTF8_BOM = [0xef, 0xbb, 0xbf];

export function startsWith(bytes: Uint8Array, prefix: readonly number[]): boolean {
  return prefix.every((byte, index) => bytes[index] === byte);
}

/** Decodes a little at a time: as one string, the file could take twice its size again. */
export function* textPieces(bytes: Uint8Array, encoding = "utf-8", fatal = false): Generator<string> {
  const decoder = new TextDecoder(encoding, { fatal, ignoreBOM: false });
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    yield decoder.decode(bytes.subarray(start, start + PIECE_BYTES), { stream: true });
  }
  yield decoder.decode();
}

/** A text file as UTF-8 with no BOM, whichever way Windows saved it. */
export function toUtf8(bytes: Uint8Array, warnings: Set<string>): Uint8Array {
  const utf8 = transcode(bytes, warnings);
  if (utf8.includes(0)) throw notText();
  return startsWith(utf8, UTF8_BOM) ? utf8.subarray(UTF8_BOM.length) : utf8;
}

function transcode(bytes: Uint8Array, warnings: Set<string>): Uint8Array {
  if (startsWith(bytes, [0xff, 0xfe]) || (bytes[1] === 0 && bytes[3] === 0)) return reencode(bytes, "utf-16le");
  if (startsWith(bytes, [0xfe, 0xff]) || (bytes[0] === 0 && bytes[2] === 0)) return reencode(bytes, "utf-16be");
  if (bytes.includes(0)) throw notText();
  if (isUtf8(bytes)) return bytes;
  assertNotMixed(bytes);
  warnings.add("The file is not UTF-8, so it was read as Windows-1252. Check its accents and symbols.");
  return reencode(bytes, "windows-1252");
}

function notText(): Error {
  return badFile(
    "The file is not text, or has a NUL character. Send CSV, TSV, JSON, JSON Lines or xlsx, uncompressed.",
  );
}

function reencode(bytes: Uint8Array, encoding: string): Uint8Array {
  const encoder = new TextEncoder();
  try {
    return concatBytes(...Array.from(textPieces(bytes, encoding, true), (piece) => encoder.encode(piece)));
  } catch {
    throw notText();
  }
}

function isUtf8(bytes: Uint8Array): boolean {
  try {
    for (const _ of textPieces(bytes, "utf-8", true));
    return true;
  } catch {
    return false;
  }
}

/** Read as Windows-1252, a file that is mostly UTF-8 would have all its other accents garbled. */
function assertNotMixed(bytes: Uint8Array): void {
  let lead = 0;
  let line = 1;
  let isFound = false;
  for (const piece of textPieces(bytes)) {
    lead += piece.replace(/[\p{ASCII}\uFFFD]+/gu, "").length - piece.replace(/[^\uFFFD]+/g, "").length;
    if (!isFound) line += (piece.split("\uFFFD", 1)[0] ?? "").split("\n").length - 1;
    isFound ||= piece.includes("\uFFFD");
  }
  if (lead >= 0) throw badFile(`Line ${line}: It is not UTF-8, though other lines are. Save the file in one encoding.`);
}
