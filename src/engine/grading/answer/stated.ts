import { tryParseJson } from "../../../lib/json.ts";
import { trimAny } from "../../../lib/text.ts";
import { withoutMarkup } from "../../checkers/notation/markup.ts";
import { closingIndex } from "./brackets.ts";
import { readUnit } from "./unit.ts";

const ANNOUNCEMENT = /(?:\banswer(?: is\b:?| ?[:=])|#### )/gi;
const ALTERNATIVE = /\b(?:or|not|maybe|perhaps|possibly)\b/i;
const RETRACTION = /\b(?:actually|wait|instead)\b|^\W*is (?:wrong|incorrect|not)\b/i;
const TAGGED = /<answer>([^<>]*)<\/answer>/gi;
const JSON_ANSWER = /^\{ ?"(?:final_)?answer": ?([^"]*|"[^"]*") ?\}$/i;
const PYTHON_LIST = /^\[ ?'((?:[^'\\]|\\.)*)' ?\]$/;
/** LaTeX writes both a decimal comma and a thousands separator as `{,}`. */
const LATEX_DECIMAL_COMMA = /(?<=\d)\{,\}(?!\d{3}(?!\d))|(?<=(?<!\d|\{,\})0)\{,\}/g;
const NEARBY = 16;

/** The part of a reply that is its answer: what is boxed or announced, or else all of it, with no markup. */
export function statedAnswer(text: string): string {
  const whole = withoutMarkup((onlyItem(text) ?? text).replace(LATEX_DECIMAL_COMMA, ".")).replace(
    / [✅✔✓]\ufe0f?$/u,
    "",
  );
  const plain = tagged(whole) ?? JSON_ANSWER.exec(whole)?.[1] ?? whole;
  const stated = boxed(plain) ?? announced(plain) ?? plain;
  return trimAny(trimAny(stated, ' "“”').replace(/(?<!\.)\.$/, ""), ' "“”').replace(/^([*_])([^*_]+)\1$/, "$2");
}

/** The item of a list of one, as JSON or Python writes it. */
function onlyItem(text: string): string | undefined {
  const list = text.trim().startsWith("[") ? tryParseJson(text) : undefined;
  if (!Array.isArray(list)) return PYTHON_LIST.exec(text.trim())?.[1]?.replace(/\\(['\\])/g, "$1");
  return list.length === 1 && typeof list[0] !== "object" ? String(list[0]) : undefined;
}

function tagged(text: string): string | null {
  const last = [...text.matchAll(TAGGED)].at(-1);
  if (!last?.[1] || isHedgedBefore(text, last.index) || isSecondThought(text.slice(last.index + last[0].length)))
    return null;
  return last[1];
}

/** Several boxes are a list. A box beside an alternative that is not boxed settles nothing. */
function boxed(text: string): string | null {
  const contents = new Set<string>();
  let rest = "";
  let end = 0;
  for (const match of text.matchAll(/\\(?:boxed|fbox) ?(?=\{)/g)) {
    const start = match.index + match[0].length;
    if (start < end) continue;
    const close = closingIndex(text, start);
    if (close < 0) return null;
    contents.add(text.slice(start + 1, close).trim());
    rest += `${text.slice(end, match.index)}□`;
    end = close + 1;
  }
  if (contents.size === 0) return null;
  rest = `${rest}${text.slice(end)}`.replace(/□,? or (?:\w ?= ?)?(?=□)/g, "");
  const around = rest.slice(Math.max(0, rest.indexOf("□") - NEARBY), rest.lastIndexOf("□") + NEARBY);
  const after = rest.slice(rest.lastIndexOf("□") + 1);
  if (ALTERNATIVE.test(around) || /- ?□/.test(rest) || RETRACTION.test(after)) return null;
  const content = [...contents].join(", ");
  // A unit is often left outside the box, as in `\boxed{5} km north`.
  const unit = /^(?: \p{L}+(?:\/\p{L}+|\^\{?[23]\}?|[²³])?){1,3}(?=[.,;]|$)/u.exec(after)?.[0] ?? "";
  return /^-?[\d.,/]+$/.test(content) && readUnit(unit).measure ? content + unit : content;
}

function announced(text: string): string | null {
  const last = [...text.matchAll(ANNOUNCEMENT)].at(-1);
  if (!last || isHedgedBefore(text, last.index)) return null;
  const rest = text.slice(last.index + last[0].length);
  // A reason or a closing remark may follow, but no second thought.
  const [answer = ""] = rest.split(
    /\. (?=\p{Lu})|,? (?:because|since) | (?=(?:Explanation|Reasoning|Reason|Confidence):)/u,
  );
  return isSecondThought(rest.slice(answer.length)) ? rest : answer;
}

/** The "not" of "It is not A, the answer is C" belongs to a clause of its own. */
function isHedgedBefore(text: string, index: number): boolean {
  return ALTERNATIVE.test(text.slice(Math.max(0, index - NEARBY), index).replace(/\bnot [^ ,;]+[,;.] /i, ""));
}

function isSecondThought(remark: string): boolean {
  return /\b(?:or|maybe|perhaps)\b/i.test(remark) || RETRACTION.test(remark);
}
