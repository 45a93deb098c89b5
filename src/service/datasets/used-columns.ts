import { clip } from "../../lib/text.ts";
import type { Columns } from "./columns.ts";
import type { LaidOut } from "./lay-out.ts";
import { MAX_COLUMNS } from "./limits.ts";
import type { FileReading } from "./schemas.ts";

const LONGEST_NAME = 100;

/** What a file's columns were used for, over all its rows. */
export class ColumnTally {
  readonly #problem = new Set<string>();
  readonly #choices = new Set<string>();
  readonly #leftOut = new Set<string>();
  readonly #single: Partial<Record<"expected" | "split" | "documents", string | undefined>> = {};
  #last: Columns | undefined;

  add({ columns, isItem, isExport }: LaidOut): void {
    if (columns === this.#last) return;
    this.#last = columns;
    const documents = columns.fields.get("documents");
    const fields = [...columns.fields.values()].filter((name) => name !== documents);
    addAll(this.#problem, [...columns.problem, ...fields]);
    addAll(this.#choices, columns.choices);
    addAll(this.#leftOut, isExport ? [] : columns.leftOut.filter((name) => !(isItem && name === "metadata")));
    this.#single.documents ??= documents;
    this.#single.expected ??= columns.expected;
    this.#single.split ??= columns.split;
  }

  result(): Pick<FileReading, "columns" | "left_out"> {
    const { expected = null, split = null, documents } = this.#single;
    const choices = [...this.#choices];
    const extras = { ...(documents !== undefined && { documents }), ...(choices.length > 0 && { choices }) };
    return { columns: { problem: [...this.#problem], expected, split, ...extras }, left_out: [...this.#leftOut] };
  }

  warnings(): string[] {
    const names = [...this.#leftOut].map((name) => JSON.stringify(name));
    if (names.length === 0) return [];
    const columns = `The column${names.length > 1 ? "s" : ""} ${names.join(", ")}`;
    return [`${columns} went to metadata, which no model sees. List all that a problem needs in problem_column.`];
  }
}

/** Rows of JSON can each bring new names, so their number is bounded. */
function addAll(set: Set<string>, names: string[]): void {
  for (const name of names) if (set.size < MAX_COLUMNS) set.add(clip(name, LONGEST_NAME));
}
