import { mask } from "./mask.ts";

/** The pattern of a block of code, closed or not, for the flag `m`. Its fence is the first group. */
export const FENCED_BLOCK = String.raw`^[ \t]{0,9}(\x60{3,9})[^\x60\n]{0,40}$[\s\S]*?(?:\1[ \t]{0,9}$|(?![\s\S]))`;
const OPENING = /^(.{0,4000}?)(`{3,}|~{3,}(?=\w*$))[ \t]?(\w*)[ \t]*$/;
/** A program in another language is read too, so that the sandbox's error can tell the model what to write. */
const LANGUAGE = /^(?:[cm]?js|javascript|node|ts|typescript|py|python3?|java|c|cpp|csharp|go|rust|ruby|julia|r)$/i;
const CANDIDATE = /^(?:proposed[ _]steps:)?[\s*[-]{0,12}(?:(?:c|s|step ?)\d{1,3}[\]*]{0,3} ?[:.)]|\d{1,3}[.)] )/i;
const REPLY_START = /^[\s*#]{0,12}(?:proposed|next)[ _]steps\b/i;
const OUTPUT_LABEL = /^[\s*]{0,12}(?:output|result)\b/i;

/**
 * Replaces each fenced program with one masked line, `program: …`, so that code is never read as a field or a step. A
 * block that follows a program is output that the model imagined, and is dropped.
 */
export function maskPrograms(text: string): string {
  const lines = text.split("\n");
  const kept: string[] = [];
  let after: "nothing" | "candidate" | "program" = "nothing";
  let isWrapped = false;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? "";
    const [, lead = "", fence, language = ""] = OPENING.exec(line) ?? [];
    if (CANDIDATE.test(line)) after = "candidate";
    const first = lines[index + 1] ?? "";
    const holdsSteps = CANDIDATE.test(first) || REPLY_START.test(first);
    const isCode = LANGUAGE.test(language) && !(holdsSteps && after === "nothing");
    const isAttached = !isWrapped && !holdsSteps && (after === "program" || (after === "candidate" && language === ""));
    if (!fence || lead.includes("```") || !(isCode || isAttached)) {
      if (fence && !lead.includes("```")) isWrapped = !isWrapped;
      kept.push(line);
      continue;
    }
    const end = closingLine(lines, index + 1, fence);
    const source = dedent(lines.slice(index + 1, end));
    const words = lead.replace(/\|? ?(?:program|code): ?$/i, "");
    if (words.trim() !== "" && !OUTPUT_LABEL.test(words)) kept.push(words);
    if (isCode || after === "candidate") kept.push(`program: ${mask(source)}`);
    after = "program";
    index = end;
  }
  return kept.join("\n");
}

function closingLine(lines: readonly string[], from: number, fence: string): number {
  const closing = new RegExp(String.raw`^\s*${fence}+\s*$`);
  let index = from;
  while (index < lines.length && !closing.test(lines[index] ?? "")) index++;
  return index;
}

/** Takes off the margin that all the lines share, as in a block that is part of a list. */
function dedent(lines: readonly string[]): string {
  const margins = lines.map((line) => line.search(/\S/)).filter((margin) => margin >= 0);
  const shared = margins.reduce((least, margin) => Math.min(least, margin), Number.POSITIVE_INFINITY);
  return lines
    .map((line) => line.slice(shared))
    .join("\n")
    .trimEnd();
}

/** Shows a program indented, in a fence that its source cannot close, so that no line looks like a field or a step. */
export function showProgram(source: string): string {
  const longest = (source.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return [`${fence}js`, ...source.split(/\r\n|[\n\v\f\r\x85\u2028\u2029]/), fence]
    .map((line) => `  ${line}`)
    .join("\n");
}

export const fenced = (...lines: string[]): string => ["```js", ...lines, "```"].join("\n");
