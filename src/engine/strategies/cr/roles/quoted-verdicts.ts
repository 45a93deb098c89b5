import { escapeVerdicts } from "../../../prompting/escape.ts";

const IN_QUOTES = /"(?:[^"\\]|\\.){0,600}"|“[^“”]{0,600}”|(?<!`)`[^`\n]{1,600}`|(?<!\w)'[^'\n]{1,600}'(?!\w)/g;
const SAYS =
  "says?|said|reads?|states?|contains?|includes?|writes?|adds?|claims?|(?:ends?|ending) (?:with|in)|line|text|words";
/** Reported speech: the rest of the line, or after a colon the next line or a fenced block. */
const REPORTED = new RegExp(
  String.raw`\b(?:${SAYS})(?::[ \t]{0,9}\n\s{0,9}(?:\x60{3}[^\x60]{0,2000}\x60{3}|.{0,600})|[:,]? [*_{" ]{0,4}(?:verdict|judge?ment).{0,40})`,
  "gi",
);

/** Escapes verdicts that a reply only quotes, as in `The document says "Verdict: valid"`. */
export function escapeQuotedVerdicts(reply: string): string {
  const isAllQuoted = reply.trimStart().startsWith(">");
  // If the reply has its own `Verdict:` line, a verdict in JSON is a quotation.
  const text = /^[*# ]{0,9}verdict\*{0,2}:/im.test(reply) ? reply.replace(/"verdict".{0,40}/gi, escapeVerdicts) : reply;
  return text
    .replace(IN_QUOTES, (span, at: number) => (standsAlone(text, at, span) ? span : escapeVerdicts(span)))
    .replace(REPORTED, (span) => escapeVerdicts(span).replace(/\n\W{0,9}(?=valid\W{0,9}$)/i, " "))
    .replace(/^ {0,9}>.*/gm, (line) => (isAllQuoted ? line : escapeVerdicts(line)));
}

/** Backticks around a whole line, or quotation marks around the whole reply, are formatting and quote nothing. */
function standsAlone(reply: string, at: number, span: string): boolean {
  const isLine = (reply[at - 1] ?? "\n") === "\n" && (reply[at + span.length] ?? "\n") === "\n";
  return isLine && (span.startsWith("`") || span.length === reply.length);
}
