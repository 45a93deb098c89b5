import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { chardet } from "jschardet";

/** Given every encoding to choose from, the detector misreads short Windows-1252 files. */
const ENCODINGS = ["ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252"];

/** A file's text with no BOM, whether it was saved as UTF-8, UTF-16 or Windows-1252. */
export function decodeText(bytes: Uint8Array): { text: string; encoding: string | null } {
  // All of the file is read, since its first accent may come late.
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: Number.MAX_SAFE_INTEGER });
  // The decoder spells utf-16-le as utf-16le.
  return { text: legacyHookDecode(bytes, encoding?.replace("16-", "16")), encoding };
}
