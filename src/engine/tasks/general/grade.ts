import { type CheckResult, invalid, valid } from "../../core/checker.ts";
import { oneLine, trimAny } from "../../core/text.ts";

/** Compares answers as text, apart from case, articles, closing punctuation and the brackets of a choice. */
export function grade(answer: string, expected: string): CheckResult {
  const [given, wanted] = [plain(answer), plain(expected)];
  const choice = /^[a-z]$/.test(wanted) ? choiceIn(given) : undefined;
  return given !== "" && (choice ?? given) === wanted ? valid("They are the same text.") : invalid("They differ.");
}

/** The letter that starts "(b) the red book", unless the answer goes on to name another. */
function choiceIn(answer: string): string | undefined {
  const [lead = "", letter] = /^(?:option )?\(?([a-z])[).:](?: |$)/.exec(answer) ?? [];
  return /(?:^|[ (])[a-z]\)/.test(answer.slice(lead.length)) ? undefined : letter;
}

function plain(answer: string): string {
  const text = oneLine(answer.normalize("NFC").toLowerCase()).replace(/^(?:the )?(?:final )?answer(?: is:?|:) /, "");
  return trimAny(text, " *_`\"'“”")
    .replace(/[*_`"'”]{0,3}(?:\.|(?<!\d)!)$/, "")
    .replace(/^(?:option )?\(([a-z])\)$|^option ([a-z])$/, "$1$2")
    .replace(/^(?:the|an?) (?=\p{L}{2})/u, "");
}
