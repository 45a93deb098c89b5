import { oneLine, trimAny } from "../../../lib/text.ts";

const DOUBT = /\b(?:not|no|never|neither|nor|or|either|maybe|perhaps|possibly|but|unless|if|and)\b|n['’]t\b|\?/;
const POLARITY = new Map([
  ["yes", true],
  ["true", true],
  ["no", false],
  ["false", false],
]);

/** Compares answers as text, apart from case, articles, closing punctuation and the brackets of a choice. */
export function sameText(answer: string, expected: string): boolean {
  const [given, wanted] = [plain(answer), plain(expected)];
  if (given === "" || given === wanted) return given !== "";
  if (/^[()[\]{}<> ]+$/.test(wanted)) return given.replaceAll(" ", "") === wanted.replaceAll(" ", "");
  if (POLARITY.has(wanted)) return polarityOf(given) === POLARITY.get(wanted);
  return /^[\p{L} '-]{2,}$/u.test(wanted) && asserts(given, wanted);
}

/** A yes or a no that opens the answer, with its reason after it. */
function polarityOf(answer: string): boolean | undefined {
  const [, word = "", rest = ""] = /^(\w+)(?:$|[,.:;!] (.*)| (?:because|since|-) (.*))/.exec(answer) ?? [];
  return /^(?:or|and|no|yes|maybe)\b|\b(?:or|actually|wait),? (?:no|yes|not|false|true)\b/.test(rest)
    ? undefined
    : POLARITY.get(word);
}

/** "The capital is Paris" and "Paris is the capital". */
function asserts(sentence: string, wanted: string): boolean {
  const before = sentence.endsWith(` ${wanted}`) ? sentence.slice(0, -wanted.length) : "";
  const after = sentence.startsWith(`${wanted} `) ? sentence.slice(wanted.length) : "";
  const isStated =
    /(?: is| are| was| were|'s) (?:an? |the )?$/.test(before.slice(-12)) || /^ (?:is|was|has) the /.test(after);
  return isStated && !DOUBT.test(before + after) && !/\bwrong\b|\bincorrect\b|[,;.]/.test(after);
}

function plain(answer: string): string {
  const text = oneLine(answer.normalize("NFC").toLowerCase())
    .replaceAll("’", "'")
    .replace(/(?<=\d) ?([ap])\.?m\b\.?/g, " $1m");
  return trimAny(text, " *_`\"'“”")
    .replace(/[*_`"'”]{0,3}(?:\.|(?<!\d)!)$/, "")
    .replace(/^(?:option )?\(([a-z])\)$|^option ([a-z])$/, "$1$2")
    .replace(/^(?:the|an?) (?=\p{L}{2})/u, "");
}
