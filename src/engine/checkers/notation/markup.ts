import { oneLine } from "../../../lib/text.ts";

/** Takes away what only lays mathematics out: Markdown's emphasis, and LaTeX's delimiters, spacing and fonts. */
export function withoutMarkup(text: string): string {
  const plain = text
    .replace(/\\\\/g, " ; ")
    .replace(/(?<=[\d)] ?)\*\*(?= ?[\d(])|(?<=[a-z])\*\*(?=\d)(?![^*]*\*\*)/g, "^")
    .replace(/\*\*|`|\$\$|\\[()[\]]|\\(?:left|right|[bB]igg?[lr]?|displaystyle)(?![a-z])/g, "")
    // A dollar sign that opens no pair is money.
    .replace(/(?<!\\)\$((?:\\\$|[^$])*?[^\s$\\])\$(?!\.?\d)|(?<!\\)\$ ([^$]*) \$(?!\.?\d)/g, "$1$2")
    .replace(/,\\! ?|\{,\}|(?<=\d)\\,(?=\d{3})/g, "")
    .replace(/\\(?:text(?:bf|it|rm|normal)?|mbox|mathrm|mathbf|operatorname) ?\{([^{}]*)\}/g, " $1")
    .replace(/\\[!,;: ]|\\q?quad\b/g, " ")
    .replace(/\\[dt](frac|binom)/g, "\\$1")
    .replace(/\\([$%])/g, "$1")
    .replace(/ ?\^ ?(?:\\circ|\{ ?\\circ ?\})|\\degree\b|º/g, "°")
    .replace(/[−–]/g, "-");
  return oneLine(plain);
}
