import { tryParseJson } from "../../../lib/json.ts";
import { FENCED_BLOCK } from "./code-blocks.ts";

/** A tag in code, in quotation marks or inside other markup is part of the text. */
const VERBATIM = String.raw`${FENCED_BLOCK}|(?<![\w\\])"(?:[^"\\\n]|\\.){0,4000}"`;
const TAG = "(?<![^\\s*:])<(?:final_)?answer>";
const BOX = String.raw`<\|begin_of_box\|>`;
/** What follows the closing tag, up to a further tag, a line with a label or a block of code. */
const REMARK = String.raw`(?:(?!${TAG}|${BOX}|\n[\w *#]{1,30}:|\n\x60{3})[\s\S]){0,2000}`;
/** The outer kind comes first, since a box may stand inside the tags. */
const KINDS = [
  [TAG, String.raw`<\/(?:final_)?answer>|(?![\s\S])`],
  [BOX, String.raw`<\|end_of_box\|>|(?![\s\S])`],
].map(([opening, closing]) => new RegExp(String.raw`${VERBATIM}|${opening}([\s\S]*?)(?:${closing})(${REMARK})`, "gim"));

/** The text without its `<answer>` tags and box tokens, but with what they held. */
export function withoutAnswerTags(text: string): string {
  return rewriteTagged(text, (content, remark) => content + remark);
}

/** Writes what the tags hold as an `Answer:` field. Some models put their whole reply in them, which is only unwrapped. */
export function labelTaggedAnswers(text: string): string {
  const opensWithTag = /^\s*<answer>/i.test(text);
  return rewriteTagged(text, (content, remark) => {
    const isWholeReply = new RegExp(BOX).test(content) || (opensWithTag && content.trim().includes("\n"));
    return isWholeReply ? content + remark : `\nAnswer: ${content.trim()}\n`;
  });
}

function rewriteTagged(text: string, rewrite: (content: string, remark: string) => string): string {
  if (!/answer>|_box\|>/i.test(text) || tryParseJson(text) !== undefined) return text;
  return KINDS.reduce(
    (rewritten, kind) =>
      rewritten.replace(kind, (all, _fence, content: string | undefined, remark: string) =>
        content === undefined ? all : rewrite(content, remark),
      ),
    text,
  );
}
