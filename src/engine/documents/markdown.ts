import { UNSPACED } from "./search.ts";

const OPERAND = String.raw`(?![${UNSPACED}])[\p{L}\p{N}]`;
/** A run of `*` or `_`. The group holds those that are no emphasis: `2 * 3`, `2*3`, `2**3` and `max_risk`. */
const EMPHASIS = new RegExp(
  String.raw`((?<!\S)[*_]+(?!\S)|(?<=${OPERAND}|\))(?:(?:\*|_+)(?=${OPERAND}|\()|\*\*(?=[\d(])))|[*_]+`,
  "gu",
);
/** A link by reference does not follow a name, as the indices of `a[i][j]` do. */
const LINK = /!?\[([^[\]]{1,500})\]\([^()]{0,2000}\)|(?<![\w\])])\[([^[\]]{1,500})\]\[[^[\]]{0,100}\]/g;
const FOOTNOTE_OR_TAG = /\[\^[\w-]{1,50}\]|<\/?(?:b|i|u|em|strong|code|mark)>/g;
/** A `>` before a number means "more than", unless the line before is in a block quotation too. */
const LINE_MARKS = /^[ \t]*(?:#{1,6} |[-*+•] |>(?! ?\p{Sc}?\d)[ \t]*)+/u;
const ITEM_NUMBER = /^[ \t]*(\d{1,3})[.)] /;
const RULE = /^(?=.*---)[ \t|:-]+$/;
const TABLE_ROW = / \| |^\s*\|.*\|\s*$/;

/** Takes away emphasis, code marks, escapes, footnote marks and links' addresses. Struck-out text keeps its marks, which deny it. */
export function withoutInlineMarks(text: string): string {
  return text
    .replace(FOOTNOTE_OR_TAG, "")
    .replace(LINK, "$1$2")
    .replace(/`|\\(?=[$#*_.[\]()|<>+!-])/g, "")
    .replace(EMPHASIS, "$1");
}

/** Takes away the marks of headings, lists, block quotations, tables and line breaks. */
export function withoutLayout(text: string): string {
  const lines = text.split(/\\?\r?\n|\\n|<br ?\/?>/);
  const numbers = new Set(lines.map(itemNumberOf));
  const plain = lines.map((line, index) => {
    if (RULE.test(line)) return "";
    const unquoted = lines[index - 1]?.startsWith(">") ? line.replace(/^>/, "") : line;
    // A lone number may end a wrapped sentence, so it marks an item only if the list has the one before or after it.
    const number = itemNumberOf(line);
    const isItem = number !== null && (numbers.has(number - 1) || numbers.has(number + 1));
    const bare = unquoted.replace(isItem ? ITEM_NUMBER : LINE_MARKS, "");
    return TABLE_ROW.test(bare) ? bare.replaceAll("|", " ") : bare;
  });
  return plain.join("\n");
}

function itemNumberOf(line: string): number | null {
  const digits = ITEM_NUMBER.exec(line)?.[1];
  return digits === undefined ? null : Number(digits);
}
