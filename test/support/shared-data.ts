import { readFileSync } from "node:fs";
import { join } from "node:path";

const folder = process.env.CAIRN_DATA;

/** For `describe.skipIf(!hasSharedData)`. Read files inside the tests: a skipped suite's body still runs. */
export const hasSharedData = Boolean(folder);

/** A file of published data, by its path under `CAIRN_DATA`. */
export function readSharedText(path: string): string {
  if (!folder) throw new Error(`Set CAIRN_DATA to the folder that holds ${path}.`);
  return readFileSync(join(folder, path), "utf8");
}

export function readSharedLines<Row>(path: string): Row[] {
  return parseJsonLines(readSharedText(path));
}

export function parseJsonLines<Row>(text: string): Row[] {
  return text
    .split("\n")
    .filter((line) => line.trim() !== "")
    .map((line) => JSON.parse(line) as Row);
}
