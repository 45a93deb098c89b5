import { trimAny } from "../../lib/text.ts";

/** The usual names, in ranks: a later rank counts only where no earlier one is found. Two of one rank are ambiguous. */
const USUAL_NAMES = {
  question: [["problem", "question", "input", "prompt", "puzzle", "query", "message"]],
  expected: [
    ["expected", "expected_answer", "expected_output", "ideal", "gold", "ground_truth", "correct_answer"].concat([
      "final_answer",
      "answer",
      "target",
      "label",
    ]),
    ["solution", "output", "reference", "result", "response", "completion"],
    ["answer_key", "answer_index", "answer_idx", "correct", "correct_option", "correct_choice"],
  ],
  split: [["split"]],
};
/** What is joined to the question, in the order that a model is shown it. */
const PARTS = "system system_prompt instruction body story article context passage paragraph text table".split(" ");
/** These can be a whole problem, where there is no question. */
const WHOLE_PARTS = ["instruction", "text"];
const CHOICE_LIST = /^(?:answer_)?(?:choices|options)$|^endings$/;
const CHOICE = /^((?:option|choice|answer|ending|opt?)_?)?([a-z])$|^((?:option|choice|ending|opt)_?)(\d+)$/;
const IN_INPUT = /^inputs?\./i;

/** `Premises-FOL`, `premises fol` and `premisesFol` are one name. */
export function normalName(name: string): string {
  return trimAny(name.replace(/(?<=\p{Ll})(?=\p{Lu})|[^\p{L}\p{N}]+/gu, "_").toLowerCase(), "_");
}

/** Whether a column is a field of a wrapped input, as `input.question` is. */
export const isInInput = (name: string): boolean => IN_INPUT.test(name);
export const ownName = (name: string): string => name.replace(IN_INPUT, "").trim();
const singular = (name: string): string => normalName(ownName(name)).replace(/s$/, "");

export function usualColumns(names: readonly string[], what: keyof typeof USUAL_NAMES): string[] {
  const singulars = names.map(singular);
  const ranks = USUAL_NAMES[what].map((rank) => names.filter((_, index) => rank.includes(singulars[index] ?? "")));
  return ranks.find((found) => found.length > 0) ?? [];
}

export function partColumns(names: readonly string[]): string[] {
  const place = (name: string): number => PARTS.indexOf(singular(name));
  return names.filter((name) => place(name) >= 0).sort((a, b) => place(a) - place(b));
}

export const isWholePart = (name: string): boolean => WHOLE_PARTS.includes(singular(name));
export const isInstruction = (name: string): boolean => singular(name) === "instruction";

export function isUsualInProblem(name: string): boolean {
  return PARTS.includes(singular(name)) || usualColumns([name], "question").length > 0;
}

export function choiceLists(names: readonly string[]): string[] {
  return names.filter((name) => CHOICE_LIST.test(normalName(ownName(name))));
}

/** The `b` of `option_b`, or the `2` of `choice2`. */
export function choiceLabel(name: string): { stem: string; label: string } | undefined {
  const [, stem = "", letter, numberedStem = "", number] = CHOICE.exec(normalName(ownName(name))) ?? [];
  const label = letter ?? number;
  return label === undefined ? undefined : { stem: stem + numberedStem, label };
}

/** Columns that are one choice each, such as `A` to `D` or `option1` to `option4`, in the order of their labels. */
export function choiceSeries(names: readonly string[]): string[] {
  const labelled = names.flatMap((name) => {
    const found = choiceLabel(name);
    return found ? [{ name, ...found }] : [];
  });
  for (const { stem, label } of labelled.toSorted((a, b) => a.label.localeCompare(b.label))) {
    if (!/^[a01]$/.test(label)) continue;
    const series: string[] = [];
    for (;;) {
      const next = label === "a" ? (10 + series.length).toString(36) : String(Number(label) + series.length);
      const column = labelled.find((each) => each.stem === stem && each.label === next);
      if (!column) break;
      series.push(column.name);
    }
    // A bare `a` and `b` are more often a sum's operands.
    if (series.length >= (series[0] === "a" ? 3 : 2)) return series;
  }
  return [];
}
