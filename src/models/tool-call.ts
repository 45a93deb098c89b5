import { FENCED_BLOCK } from "../engine/prompting/replies/code-blocks.ts";

/** Tokens that models have for nothing else. */
const TOKEN = /\[TOOL_CALLS\]|<[|｜](?:python_tag|tool[_▁]calls?[\w▁]{0,20}|DSML)[|｜>]/;
/** An answer may speak of these tags, so they count only where a line or a sentence would begin. */
const TAG = /(?:^|[.!])[ \t]{0,9}<(?:\w{1,12}:)?(tool_calls?|tool_use|tool_code|function_calls?|function(?==))\b/gim;
/** In the harmony format, a call is a message to a recipient, in a channel that is otherwise thinking. */
const RECIPIENT = /<\|(?:channel|start)\|>\w{1,20} to=/;
const CODE = new RegExp(String.raw`${FENCED_BLOCK}|\x60[^\x60\n]{1,200}\x60`, "gm");

/** Whether the model wrote a call of a tool into its text, and stopped for the result. `reply` is `text` less thinking. */
export function endsInToolCall(text: string, reply: string): boolean {
  if (reply.trim() === "") return RECIPIENT.test(text);
  const prose = reply.replace(CODE, "…");
  if (TOKEN.test(prose)) return true;
  const call = [...prose.matchAll(TAG)].at(-1);
  if (!call) return false;
  const [, after = ""] = prose.slice(call.index).split(new RegExp(String.raw`</[\w:]{0,13}${call[1]}>`, "i"));
  return after.replace(/<\/[\w:]{1,40}>/g, "").trim() === "";
}
