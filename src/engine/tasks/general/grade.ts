import { type CheckResult, invalid, valid } from "../../core/checker.ts";
import { oneLine, trimAny } from "../../core/text.ts";

/** Compares answers as text, apart from case, articles, closing punctuation and the brackets of a choice. */
export function grade(answer: string, expected: string): CheckResult {
  const [given, wanted] = [plain(answer), plain(expected)];
  const choice = /^[a-z]$/.test(wanted) ? /^(?:option )?\(?([a-z])[).:](?: |$)/.exec(given)?.[1] : undefined;
  return given !== "" && (choice ?? given) === wanted ? valid("They are the same text.") : invalid("They differ.");
}

function plain(answer: string): string {
  const text = oneLine(answer.normalize("NFKC").toLowerCase()).replace(/^(?:the )?(?:final )?answer(?: is:?|:) /, "");
  return trimAny(text, " *_`\"'“”")
    .replace(/[*_`"'”]{0,3}[.!]$/, "")
    .replace(/^(?:option )?\(([a-z])\)$|^option ([a-z])$/, "$1$2")
    .replace(/^(?:the|an?) (?=\p{L}{2})/u, "");
}
