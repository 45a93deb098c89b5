import { trimAny } from "../../../lib/text.ts";
import { withoutMarkup } from "../../checkers/notation/markup.ts";
import { closingIndex } from "./brackets.ts";

const ANNOUNCEMENT = /(?:\banswer(?: is\b:?| ?[:=])|#### )/gi;
const ALTERNATIVE = /\b(?:or|not|maybe|perhaps|possibly)\b/i;
const WRAPPED = /<answer>([^<>]*)<\/answer>\W*$|^\{ ?"(?:final_)?answer": ?([^"]*|"[^"]*") ?\}$/i;
const NEARBY = 16;

/** The part of a reply that is its answer: what is boxed or announced, or else all of it, with no markup. */
export function statedAnswer(text: string): string {
  const whole = withoutMarkup(text).replace(/ [✅✔✓]\ufe0f?$/u, "");
  const plain = WRAPPED.exec(whole)?.slice(1).find(Boolean) ?? whole;
  const stated = boxed(plain) ?? announced(plain) ?? plain;
  return trimAny(trimAny(stated, ' "“”').replace(/(?<!\.)\.$/, ""), ' "“”').replace(/^([*_])([^*_]+)\1$/, "$2");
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
  return ALTERNATIVE.test(around) || /- ?□/.test(rest) ? null : [...contents].join(", ");
}

function announced(text: string): string | null {
  const last = [...text.matchAll(ANNOUNCEMENT)].at(-1);
  if (!last || ALTERNATIVE.test(text.slice(Math.max(0, last.index - NEARBY), last.index))) return null;
  const rest = text.slice(last.index + last[0].length);
  // A reason or a closing remark may follow, but no second thought.
  const [answer = ""] = rest.split(
    /\. (?=\p{Lu})|,? (?:because|since) | (?=(?:Explanation|Reasoning|Reason|Confidence):)/u,
  );
  return /\b(?:or|maybe|perhaps|actually|wait)\b/i.test(rest.slice(answer.length)) ? rest : answer;
}
