import { z } from "zod";

export const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

export const choicesSchema = z
  .array(z.string().regex(/\S/, "The choice is empty."))
  .min(2, "Give at least two choices.")
  .max(LETTERS.length, `Give at most ${LETTERS.length} choices, one for each letter.`);

/** A question with its options. Further lines of an option are indented, so that none can pass for another option. */
export function withChoices(text: string, choices: readonly string[] | undefined): string {
  if (!choices) return text;
  const lines = choices.map((choice, index) => `(${LETTERS[index]}) ${choice.trim().replace(/\r\n?|\n/g, "\n    ")}`);
  return `${text}\nOptions:\n${lines.join("\n")}`;
}
