import { FENCED_BLOCK } from "./code-blocks.ts";

/**
 * Marks that are models' own tokens, so they count wherever they stand. Each pair opens and closes thinking. A mark
 * that opens the reply proper closes it too.
 */
const MARKS: readonly (readonly [opening: RegExp, closing: RegExp])[] = [
  [/<\|?(?:\w{1,12}:)?think(?:ing)?\|?>/i, /<(?:\|?\/|\/\|)(?:\w{1,12}:)?think(?:ing)?\|?>/i],
  [/(?<![\w\])])\[THINK(?:ING)?\]/, /\[\/THINK(?:ING)?\]/i],
  [/◁think▷/, /◁\/think▷/],
  [/<\|(?:begin|start)_(?:of_)?(?:thought|thinking)\|>/i, /<\|end_(?:of_)?(?:thought|thinking)\|>/i],
  [/<\|channel>/, /<channel\|>/],
  // OpenAI's harmony format, and what is left of it when a server drops its tokens.
  [/(?:<\|start\|>assistant)?<\|channel\|>(?!final)/, /<\|channel\|>final[^\n]{0,40}?<\|message\|>/],
  [/^analysis(?=[A-Z])/, /^analysis[\s\S]*assistantfinal/],
];
/** Tags that an answer may hold too. They count where a line or a sentence starts, but not in code or an answer. */
const TAGGED_BLOCK = new RegExp(
  String.raw`${FENCED_BLOCK}|(?:^|(?<=[.!]))[ \t]{0,9}(?<!answer:[\s*]{1,20})<(?<tag>thoughts?|reasoning|analysis|reflection|scratchpad)>[\s\S]*?(?:<\/\k<tag>>|(?![\s\S]))`,
  "gim",
);
/** Tokens around the reply proper. */
const FRAME = /<\|(?:(?:begin|start|end)_(?:of_)?(?:solution|response)|return)\|>/gi;
const ANY_MARK = /<[^<>\s]{1,40}>|\[\/?think(?:ing)?\]|◁\/?think▷/gi;

/** Parts what a model wrote into its thinking, without the marks, and its reply. */
export function splitThinking(text: string): { thinking: string; reply: string } {
  // Some servers leave out the opening mark, and a reply that ran out while thinking has no closing one.
  const start = Math.max(endOfLoneTag(text), ...MARKS.map(([, closing]) => endOfLast(closing, text)));
  const rest = text.slice(start);
  const end = Math.min(rest.length, ...MARKS.map(([opening]) => rest.search(opening)).filter((at) => at >= 0));
  const thoughts = [text.slice(0, start), rest.slice(end)];
  const reply = rest.slice(0, end).replace(TAGGED_BLOCK, (block, _fence, tag: string | undefined) => {
    if (tag) thoughts.push(block);
    return tag ? "" : block;
  });
  return { thinking: thoughts.join("").replace(ANY_MARK, "").trim(), reply: reply.replace(FRAME, "") };
}

export function afterThinking(text: string): string {
  return splitThinking(text).reply;
}

/** Disarms the marks in someone else's text, so that a model which repeats it is not read as ending its thinking. */
export function escapeThinking(text: string): string {
  return text.replace(ANY_MARK, (mark) => {
    const isMark = /think|thought|channel/i.test(mark) && afterThinking(`a ${mark}`) !== `a ${mark}`;
    if (!isMark) return mark;
    return (mark.startsWith("<") ? "&lt;" : `&#${mark.charCodeAt(0)};`) + mark.slice(1);
  });
}

function endOfLast(mark: RegExp, text: string): number {
  const last = [...text.matchAll(new RegExp(mark, `${mark.flags}g`))].at(-1);
  return last ? last.index + last[0].length : 0;
}

/** Where a chat template writes `<thought>` itself, the reply has only the closing tag. */
function endOfLoneTag(text: string): number {
  return /<thought\b/i.test(text) ? 0 : endOfLast(/(?<!["'`])<\/thought>(?!["'`])/i, text);
}
