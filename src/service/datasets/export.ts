import { csvStream, textStream } from "../common/write-csv.ts";
import type { Caller } from "../tenants/caller.ts";
import { itemPages } from "./items.ts";
import { type Dataset, EXPORT_COLUMNS, type ExportQuery, type Item } from "./schemas.ts";

/** A file that imports again as the same items, in the same splits. */
export function exportItems(
  caller: Caller,
  dataset: Dataset,
  { split, format }: ExportQuery,
): ReadableStream<Uint8Array> {
  const pages = itemPages(caller, dataset, split);
  return format === "csv" ? csvStream(EXPORT_COLUMNS, pages) : textStream(jsonLines(pages));
}

async function* jsonLines(pages: AsyncIterable<Item[]>): AsyncGenerator<string> {
  for await (const items of pages)
    yield items.map(({ added_by, edited_at, ...item }) => `${JSON.stringify(item)}\n`).join("");
}
