import { UNSPACED } from "./search.ts";

const OPERAND = String.raw`(?![${UNSPACED}])[\p{L}\p{N}]`;
/** A run of `*` or `_`. The group holds those that are no emphasis: `2 * 3`, `2*3`, `2**3` and `max_risk`. */
const EMPHASIS = new RegExp(
  String.raw`((?<!\S)[*_]+(?!\S)|(?<=${OPERAND}|\))(?:(?:\*|_+)(?=${OPERAND}|\()|\*\*(?=[\d(])))|[*_]+`,
  "gu",
);
const LINK = /!?\[([^[\]]{1,500})\]\([^()]{0,2000}\)/g;
/** A `>` before a number means "more than", unless the line before is in a block quotation too. */
const LINE_MARKS = /^[ \t]*(?:#{1,6} |[-*+•] |>(?! ?\p{Sc}?\d)[ \t]*)+/u;
const RULE = /^(?=.*---)[ \t|:-]+$/;
const TABLE_ROW = / \| |^\s*\|.*\|\s*$/;

/** Takes away emphasis, code marks, escapes and the addresses of links. Struck-out text keeps its marks, which deny it. */
export function withoutInlineMarks(text: string): string {
  return text
    .replace(LINK, "$1")
    .replace(/`|\\(?=[$#*_.[\]()|<>+!-])/g, "")
    .replace(EMPHASIS, "$1");
}

/** Takes away the marks of headings, lists, block quotations, tables and line breaks. */
export function withoutLayout(text: string): string {
  const lines = text.split(/\\?\r?\n|\\n|<br ?\/?>/);
  const plain = lines.map((line, index) => {
    if (RULE.test(line)) return "";
    const unquoted = lines[index - 1]?.startsWith(">") ? line.replace(/^>/, "") : line;
    const bare = unquoted.replace(LINE_MARKS, "");
    return TABLE_ROW.test(bare) ? bare.replaceAll("|", " ") : bare;
  });
  return plain.join("\n");
}
