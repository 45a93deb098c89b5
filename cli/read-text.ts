import { readFileSync } from "node:fs";

const STDIN = 0;

/** A file's text, or standard input's for `-`. Windows' shells and editors add a BOM, and often write UTF-16. */
export function readText(path: string): string {
  const bytes = readFileSync(path === "-" ? STDIN : path);
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}
