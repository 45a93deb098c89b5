import type { ChoiceNotation, FileReading } from "./schemas.ts";

export const NOTATION_WORDS: Record<ChoiceNotation, string> = {
  label: "a choice's label",
  text: "a choice's text",
  from_0: "a position that counts from 0",
  from_1: "a position that counts from 1",
};

const named = (names: string[]): string => new Intl.ListFormat("en").format(names.map((name) => `"${name}"`));

/** What an import understood, as the command and the console say it. */
export function describeReading({ columns, decimal_mark, choice_answers }: FileReading): string {
  const { problem, documents, choices, expected, split } = columns;
  const sources = [
    `The problems came from ${named(problem)}`,
    documents !== undefined && `the documents from "${documents}"`,
    choices !== undefined && `the choices from ${named(choices)}`,
    expected !== null && `the expected answers from "${expected}"`,
    split !== null && `the splits from "${split}"`,
  ];
  return [
    `${sources.filter(Boolean).join(", ")}.`,
    choice_answers !== null && `The file gives the right choice as ${NOTATION_WORDS[choice_answers]}.`,
    decimal_mark === "comma" && "Its decimal mark is a comma.",
  ]
    .filter(Boolean)
    .join(" ");
}
