import { ServiceError } from "../../common/errors.ts";

/** One row of any format, by its columns' names as the file spells them. */
export interface Row {
  /** Where a person finds it, such as `Row 7`. */
  place: string;
  cells: Map<string, unknown>;
  /** From a table, where a list or an object can only be written as text. */
  isText: boolean;
}

/** A row of a table, numbered as a spreadsheet shows it. */
export interface Line {
  number: number;
  cells: string[];
}

/** A file's text from its start, a piece at a time. */
export type FileText = () => Iterable<string>;

export interface Reading {
  /** How much these names look like the header: 0 where they name no problem. */
  rateHeader(names: readonly string[]): number;
  sheet: string | undefined;
  warnings: Set<string>;
  /** Set where the file turns out to be CSV. */
  delimiter?: string;
}

export function badFile(message: string, param?: string): ServiceError {
  return new ServiceError("invalid_request", message, { param });
}

export function quoted(names: Iterable<string>): string {
  const all = [...names];
  const shown = all.slice(0, 30).map((name) => JSON.stringify(name.slice(0, 60)));
  return shown.join(", ") + (all.length > shown.length ? ", …" : "");
}
