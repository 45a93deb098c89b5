import { readFileSync } from "node:fs";
import { decodeText } from "../src/lib/decode-text.ts";

const STDIN = 0;

/** A file's text, or standard input's for `-`. */
export function readText(path: string): string {
  return decodeText(readFileSync(path === "-" ? STDIN : path));
}
