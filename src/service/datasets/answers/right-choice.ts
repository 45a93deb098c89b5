import { LETTERS } from "../../../engine/domain/choices.ts";
import { optionOf, optionWithText } from "../../../engine/grading/answer/option.ts";
import { choiceLabel } from "../column-names.ts";
import { NOTATION_WORDS } from "../describe-reading.ts";
import { quoted } from "../files/row.ts";
import { badChoices, type Choices } from "../row-choices.ts";
import type { Note } from "../row-notes.ts";
import { CHOICE_NOTATIONS, type ChoiceNotation } from "../schemas.ts";

const AMOUNT = /^\p{Sc}?(\d+)(?:\.0+)? ?[\p{L}\p{Sc}%°]*$/u;
const BARE = /^[([]?([a-z]|\d+)(?:\.0+|[)\].:])?$/i;

/** The choice that an answer names in each notation that fits it. */
function readings(answer: string, { texts, labels }: Choices): Partial<Record<ChoiceNotation, number | undefined>> {
  const found = (index: number): number | undefined => (index >= 0 && index < texts.length ? index : undefined);
  const byLabel = (name: string): number | undefined =>
    found(labels.findIndex((label) => label.toLowerCase() === name.toLowerCase())) ??
    found(LETTERS.indexOf(name.toUpperCase()));
  const bare = BARE.exec(answer.trim())?.[1];
  if (bare === undefined) {
    const text = optionWithText(answer, texts);
    if (text !== undefined) return { text };
    const label = byLabel(choiceLabel(answer)?.label ?? answer);
    return label === undefined ? { text: optionOf(answer, texts) } : { label };
  }
  const text = found(texts.indexOf(answer.trim())) ?? found(texts.indexOf(bare));
  if (!/\d/.test(bare)) return { label: byLabel(bare), text };
  // `5` is also the text of the choice `$5`.
  const [byValue, another] = texts.flatMap((each, index) => (AMOUNT.exec(each)?.[1] === bare ? index : []));
  return {
    label: byLabel(bare),
    text: text ?? (another === undefined ? byValue : undefined),
    from_0: found(Number(bare)),
    from_1: found(Number(bare) - 1),
  };
}

/** How a file names its right choices. That is decided for the whole file, since a `2` alone can mean three things. */
export class ChoiceNotations {
  readonly #fits: Record<ChoiceNotation, number> = { label: 0, text: 0, from_0: 0, from_1: 0 };
  #order: ChoiceNotation[] = [];
  #isTold = false;
  /** Null where no row has choices. */
  chosen: ChoiceNotation | null = null;

  see(answer: string, choices: Choices): void {
    const found = readings(answer, choices);
    for (const notation of CHOICE_NOTATIONS) if (found[notation] !== undefined) this.#fits[notation]++;
  }

  /** The notation that fits most rows comes first. On a tie, that of the dataset's first file does. */
  decide(given: ChoiceNotation | undefined, earlier: ChoiceNotation | null | undefined): void {
    const fits = this.#fits;
    const ranked = CHOICE_NOTATIONS.toSorted(
      (a, b) => fits[b] - fits[a] || Number(b === earlier) - Number(a === earlier),
    );
    this.#isTold = given !== undefined;
    this.#order = given ? [given] : ranked;
    this.chosen = given ?? ranked.find((notation) => fits[notation] > 0) ?? null;
  }

  /** The index of the right choice. */
  read(answer: string, choices: Choices, note: Note): number {
    const found = readings(answer, choices);
    // No file counts from both 0 and 1.
    const otherStart = this.#order.filter((notation) => notation.startsWith("from"))[1];
    const used = this.#order.find((notation) => notation !== otherStart && found[notation] !== undefined);
    const index = used && found[used];
    if (used === undefined || index === undefined) {
      const as = this.chosen ? `, where the file's answers are each ${NOTATION_WORDS[this.chosen]}` : "";
      throw badChoices(`The expected answer ${quoted([answer])} is none of its ${choices.texts.length} choices${as}.`);
    }
    if (this.#isTold) return index;
    const rival = this.#order.find((each) => this.#fits[each] >= this.#fits[used] && (found[each] ?? index) !== index);
    if (rival) {
      note(
        `The file leaves it open whether the expected answer is ${NOTATION_WORDS[used]} or ${NOTATION_WORDS[rival]}. ` +
          `It was read as the first. To read it as the second, set choice_answers to ${rival}.`,
      );
    } else if (used !== this.chosen && this.chosen && /^\d/.test(answer.trim())) {
      note(
        `The expected answer was read as ${NOTATION_WORDS[used]}, though most of the file's are ${NOTATION_WORDS[this.chosen]}.`,
      );
    }
    return index;
  }
}
