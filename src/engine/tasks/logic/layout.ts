import { oneLine, trimAny } from "../../../lib/text.ts";
import type { LogicClaim } from "../../checkers/logic/index.ts";
import { parseFormula } from "../../checkers/logic/parse.ts";

const PREMISES = /^[\s*#]{0,9}premises?\*{0,2}:\*{0,2}/i;
const CONCLUSION = /(?<!\w)\*{0,2}(?:conclusion|hypothesis)\*{0,2}:\*{0,2}/i;
const BULLET = /^(?:[*•]|\d{1,3}[.)]|(?:premise |p)\d{1,3}:)\s+/i;

export function linesOf(text: string): string[] {
  return text
    .split(/[\r\n]/)
    .map(oneLine)
    .filter((line) => line !== "");
}

/** The items under `Premises:` and under `Conclusion:`. Null for a text with another layout. */
export function readLayout(text: string): { premises: string[]; conclusions: string[] } | null {
  const [before = "", after, ...more] = text.split(CONCLUSION);
  if (after === undefined || more.length > 0 || !PREMISES.test(before)) return null;
  return { premises: itemsOf(before.replace(PREMISES, "")), conclusions: itemsOf(after) };
}

function itemsOf(text: string): string[] {
  const lines = linesOf(text.replaceAll(";", "\n")).filter((line) => !line.startsWith("```"));
  // A dash before only some lines, or before the only one, could be a negation.
  const isList = lines.length > 1 && lines.every((line) => line.startsWith("- "));
  return lines.map((line) => trimAny(line.slice(isList ? 2 : 0).replace(BULLET, ""), "`$ "));
}

export function showLayout({ premises, claim }: LogicClaim): string {
  return `Premises: ${premises.join("; ")}\nConclusion: ${claim}`;
}

/** Stricter than parsing, for text that may be in words: "rain or shine" and "Tom (cat)" parse too. */
export function isPlainlyFormula(text: string): boolean {
  return /[∀∃¬∧∨⊕→↔]|->|\w\(|^~?[A-Za-z]$/.test(text) && "formula" in parseFormula(text);
}
