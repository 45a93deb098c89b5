import { hasAmbiguousComma, withDecimalPoints } from "../../../engine/grading/answer/separators.ts";
import type { Note } from "../row-notes.ts";
import type { DecimalMark } from "../schemas.ts";

/** An answer that is one number with a point or a comma in it, perhaps with a currency or a unit. */
const AMOUNT = /^(\s*[-+−]?\p{Sc}? ?-?)(\d[\d\s.,]{1,40}(?<=\d))(\s?(?:[\p{Sc}%°\p{L}][\p{L}²³/. ]{0,30})?)$/u;
const WITH_POINT = /^(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?$/;
const WITH_COMMA = /^(?:\d+|[1-9]\d{0,2}(?:[.\s]\d{3})+)(?:,\d+)?$/;

/** `pair` is `6,5`, which may be a list. `grouped` is `1,250`, and `dotted` is `1.250`. */
type Form = DecimalMark | "pair" | "grouped" | "dotted";

function formOf(text: string): Form | undefined {
  const number = AMOUNT.exec(text)?.[2] ?? "";
  const [asPoint, asComma] = [WITH_POINT.test(number), WITH_COMMA.test(number)];
  if (!number.includes(","))
    return !number.includes(".") ? undefined : asComma ? "dotted" : asPoint ? "point" : undefined;
  if (asPoint) return asComma ? "grouped" : "point";
  if (!asComma) return undefined;
  return hasAmbiguousComma(withDecimalPoints(text)) && !/^0,\d\d/.test(number) ? "pair" : "comma";
}

interface Clues {
  given: DecimalMark | undefined;
  /** What the dataset's first file used. */
  earlier: DecimalMark | undefined;
  /** Undefined unless the file is CSV. */
  delimiter: string | undefined;
}

/** One decimal mark for all of a file's answers, since `6,5` or `1,250` alone cannot tell. */
export class DecimalMarks {
  readonly #counts: Record<Form, number> = { point: 0, comma: 0, pair: 0, grouped: 0, dotted: 0 };
  #clues: Partial<Clues> = {};
  chosen: DecimalMark = "point";

  see(text: string): void {
    const form = formOf(text);
    if (form) this.#counts[form]++;
  }

  decide(clues: Clues): void {
    const { point, comma, pair } = this.#counts;
    // A spreadsheet parts its values with semicolons where the comma is its decimal mark.
    const isLikely = clues.earlier === "comma" || (pair > 0 && clues.delimiter === ";");
    this.#clues = clues;
    this.chosen = clues.given ?? (comma > point || (point === 0 && isLikely) ? "comma" : "point");
  }

  /** The answer with a decimal point, as the grader reads it. */
  read(text: string, note: Note): string {
    const form = formOf(text);
    const guess = (message: string): void => (this.#clues.given ? undefined : note(message));
    if (this.chosen === "point") {
      if (form === "pair" || (form === "grouped" && this.#counts.point === 0)) {
        guess(
          "The decimal mark was taken to be a point, so 1,250 is 1250 and 6,5 is a list. " +
            "If the file has decimal commas, set decimal_mark to comma.",
        );
      }
      return text;
    }
    // JSON and workbooks spell every number with a point, whatever their author saw.
    if (form === undefined || form === "point" || (form === "dotted" && !this.#clues.delimiter)) return text;
    guess(
      "The decimal mark was taken to be a comma, so 6,5 is 6.5 and 1.250,50 is 1250.50. " +
        "If that is wrong, set decimal_mark to point.",
    );
    return text.replace(AMOUNT, (_all, before, number: string, after) => {
      return before + number.replace(/[.\s]/g, "").replace(",", ".") + after;
    });
  }
}
