/** What a spreadsheet would run. Apostrophes before it count too, so that the escape can be undone. */
const FORMULA = /^'*(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
const NEGATIVE_NUMBER = /^-\d+(?:\.\d+)?$/;
/** Without it, Excel reads the file in the machine's own code page. */
const BOM = "\uFEFF";

/** One line of CSV. Null is empty, an object is JSON, and a formula gets the apostrophe that keeps it text. */
export function csvLine(values: readonly unknown[]): string {
  return `${values.map(csvCell).join(",")}\r\n`;
}

function csvCell(value: unknown): string {
  const text = typeof value === "object" && value !== null ? JSON.stringify(value) : String(value ?? "");
  const safe = typeof value === "string" && FORMULA.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** Takes the apostrophe off again. */
export function fromCsvCell(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

/** A whole file, written a page at a time. */
export function csvStream<Row>(
  columns: readonly (keyof Row & string)[],
  pages: AsyncIterable<readonly Row[]>,
): ReadableStream<Uint8Array> {
  async function* pieces(): AsyncGenerator<string> {
    yield BOM + csvLine(columns);
    for await (const rows of pages) yield rows.map((row) => csvLine(columns.map((column) => row[column]))).join("");
  }
  return textStream(pieces());
}

export function textStream(pieces: AsyncIterator<string>): ReadableStream<Uint8Array> {
  const encoder = new TextEncoder();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await pieces.next();
      if (done) controller.close();
      else controller.enqueue(encoder.encode(value));
    },
  });
}
