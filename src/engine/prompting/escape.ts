import type { Fields, Role } from "../domain/role.ts";
import { escapeThinking } from "./replies/thinking.ts";

/** Tags that are no role's: ours around one document, those of ax's system message, and chat templates' own. */
const FRAME_TAGS =
  "document|task_definition|formatting_rules|identity|(?:in|out)put_fields|think(?:ing)?|(?:start|end)_of_turn";

/** Matches `Verdict:` and its like, where a word such as "valid" follows. */
export const VERDICT_LABEL =
  /\b(verdict|judge?ment)[*_`"'\\]{0,4}[ \t]{0,9}[:：\n][\s*_`"'“\\[]{0,20}(?=(?:(?:the|this) (?:\w+ ){1,2}is |it is )?(?:(?:in)?valid|(?:in)?correct|sound|accept|reject|true|yes)(?:ed)?\b)/gi;

/** A pattern for the name of any of `tags`, or of a tag that frames a prompt. */
export function tagPattern(tags: readonly string[]): string {
  return `(?:${[FRAME_TAGS, ...tags].join("|")})`;
}

/** Writes `<` as `&lt;` wherever it would open or close one of those tags, or start a token such as `<|im_end|>` or a mark of thinking. */
export function escapeTags(text: string, tags: readonly string[]): string {
  return escapeThinking(text).replace(
    new RegExp(String.raw`<(?=[\s/\p{Cf}]*${tagPattern(tags)}\b|\|\w+\|>)`, "giu"),
    "&lt;",
  );
}

/** The same role, with prompts that also escape `tags`. */
export function reserveTags<Input extends Fields, Output>(
  role: Role<Input, Output>,
  tags: readonly string[],
): Role<Input, Output> {
  return { ...role, render: (config, input) => role.render(config, input, tags) };
}

/** Rewrites `Verdict: valid` inside data, so that a Verifier which repeats the text is not read as accepting. */
export function escapeVerdicts(text: string): string {
  return text.replace(VERDICT_LABEL, "$1 (quoted) = ");
}
