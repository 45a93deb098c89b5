import { LETTERS } from "../../engine/domain/choices.ts";
import { isBlank, isRecord, scalarText, spelled } from "./cells.ts";
import { choiceLabel, ownName } from "./column-names.ts";
import { badFile, quoted, type Row } from "./files/row.ts";

/** A row's choices, and what its file calls each of them. */
export interface Choices {
  texts: string[];
  labels: string[];
}

const LABELLED = /^\s*\(?([a-z]|\d+)(?:\)\s*|[.:]\s+)(\S.*)$/is;
const SEPARATORS = [/\n/, /\|/, /;/];

export function badChoices(fault: string): Error {
  return badFile(`${fault} If the file has no choices, set choices_column to none.`, "choices_column");
}

/** Undefined where the row's cells are empty, since a file may mix open questions with others. */
export function choicesIn(row: Row, names: string[]): Choices | undefined {
  const [first = ""] = names;
  const cells = names.map((name) => row.cells.get(name));
  const { values, labels } =
    names.length > 1
      ? { values: cells, labels: names.map((name) => choiceLabel(name)?.label ?? ownName(name)) }
      : listIn(cells[0]);
  // Rows with fewer choices leave the last cells empty.
  const given = values.slice(0, values.findLastIndex((value) => !isBlank(value)) + 1);
  if (given.length === 0) return undefined;
  if (given.length < 2 || given.length > LETTERS.length) {
    throw badChoices(`${quoted(names)} must hold 2 to ${LETTERS.length} choices, as a list or one on each line.`);
  }
  const texts = given.map((value, index) => {
    const text = scalarText(value)?.trim();
    if (text) return text;
    throw badChoices(`Choice ${LETTERS[index]}, in ${quoted([names[index] ?? first])}, is empty or is no text.`);
  });
  const own = ownLabels(texts);
  return { texts: own?.texts ?? texts, labels: (labels ?? own?.labels ?? LETTERS).slice(0, texts.length) };
}

function listIn(cell: unknown): { values: unknown[]; labels?: string[] | undefined } {
  const value = spelled({ isText: true }, cell);
  if (typeof value === "string") {
    const separator = /^\s*[[{]/.test(value) ? undefined : SEPARATORS.find((each) => each.test(value.trim()));
    return { values: separator ? value.split(separator).filter((part) => !isBlank(part)) : [value] };
  }
  const labelsOf = (list: unknown): string[] | undefined =>
    Array.isArray(list) && !list.some(isBlank) ? list.map((label) => scalarText(label) ?? "") : undefined;
  if (Array.isArray(value)) {
    if (!value.every(isRecord)) return { values: value };
    return { values: value.map((each) => each.text ?? each), labels: labelsOf(value.map(({ label }) => label)) };
  }
  if (!isRecord(value)) return { values: [value] };
  if (Array.isArray(value.text)) return { values: value.text, labels: labelsOf(value.label) };
  const labels = Object.keys(value).sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return labels.every(choiceKey) ? { values: labels.map((label) => value[label]), labels } : { values: [value] };
}

const choiceKey = (key: string): boolean => /^\d+$/.test(key) || choiceLabel(key) !== undefined;

/** Takes off `A)`, `B)` and so on, where every choice starts with the next label. */
function ownLabels(texts: string[]): Choices | undefined {
  const matches = texts.map((text) => LABELLED.exec(text));
  const labels = matches.map((match) => match?.[1]?.toUpperCase() ?? "");
  const counts =
    labels.every((label, at) => label === LETTERS[at]) || labels.every((label, at) => label === `${at + 1}`);
  return counts ? { texts: matches.map((match) => match?.[2] ?? ""), labels } : undefined;
}
