import { unmask } from "../../../prompting/replies/mask.ts";
import { maskQuotations } from "../../../prompting/replies/read-citations.ts";

const OPENS_WITH_LABEL = /^[\s•*-]{0,9}(c|s|step ?)(\d{1,3})\*{0,2}:/i;
const BEFORE_LABEL = /(?<=[.!?|] {1,9})(?=\*{0,2}(?:c|s|step ?)\d{1,3}\*{0,2}:)/i;

/**
 * Splits candidates written on one line. A new one starts only at the next label in order, after a sentence or a `|`.
 */
export function splitRunOn(line: string): string[] {
  const [, kind, number] = OPENS_WITH_LABEL.exec(line) ?? [];
  if (!kind) return [line];
  const [first = "", ...pieces] = maskQuotations(line).split(BEFORE_LABEL);
  const candidates = [first];
  for (const piece of pieces) {
    const [, ownKind, ownNumber] = OPENS_WITH_LABEL.exec(piece) ?? [];
    if (ownKind === kind && Number(ownNumber) === Number(number) + candidates.length) candidates.push(piece);
    else candidates[candidates.length - 1] += piece;
  }
  return candidates.length === 1 ? [line] : candidates.map((text) => unmask(text).trimEnd().replace(/\|$/, ""));
}
