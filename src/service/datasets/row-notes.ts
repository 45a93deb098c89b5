/** How many rows a warning names, and how many kinds of warning a file can earn. */
const NAMED_ROWS = 5;
const MOST_NOTES = 50;

/** Says something of the row that is being read. */
export type Note = (message: string) => void;

/** Gathers what is said of single rows, so that a message is given once, with its rows. */
export class RowNotes {
  readonly #rows = new Map<string, { places: string[]; count: number }>();

  of(place: string): Note {
    return (message) => {
      const rows = this.#rows.get(message) ?? { places: [], count: 0 };
      if (rows.places.at(-1) === place) return;
      if (rows.count++ < NAMED_ROWS) rows.places.push(place);
      if (this.#rows.size < MOST_NOTES) this.#rows.set(message, rows);
    };
  }

  warnings(): string[] {
    return [...this.#rows].map(([message, { places, count }]) => {
      const more = count > places.length ? ` and ${count - places.length} more` : "";
      return `${places.join(", ")}${more}: ${message}`;
    });
  }
}
