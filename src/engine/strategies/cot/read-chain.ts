import { isJsonObject, tryParseJson } from "../../../lib/json.ts";
import type { SolverReply } from "../../domain/solution.ts";
import { unmask } from "../../prompting/replies/mask.ts";
import { boldAnswer, closingResult, markedAnswer, sentencesOf } from "../../prompting/replies/read-conclusion.ts";
import type { ReplyFields } from "../../prompting/replies/read-fields.ts";
import { bareAnswer, jsonValuesIn, readAnswer } from "../../prompting/replies/read-values.ts";

/** A shorter reply with no answer in it is more likely a stray remark. */
const PROSE_REPLY_WORDS = 12;

export function readChain(reply: ReplyFields, isPlain: boolean): SolverReply | null {
  const reasoning = unmask(reply.all("reasoning")[0] || reply.unlabelled);
  const labelled = readAnswer(reply);
  if (labelled !== null) {
    const written = unmask(reply.all("answer").findLast((text) => text !== "") ?? "");
    const inner = conclusionUnderLabel(written, labelled);
    const holdsSum = (inner !== null || written.includes("\\boxed")) && written.includes("=");
    const working = holdsSum ? `${reasoning}\n${written}`.trim() : reasoning;
    return { answer: inner ?? labelled, reasoning: working || null };
  }
  if (reply.cut) return null;
  const answer = conclusionOf(reasoning);
  if (answer !== null) return { answer, reasoning };
  // Asked for advice or an explanation, a model often just gives it.
  return isPlain && reasoning.split(/\s+/).length >= PROSE_REPLY_WORDS ? { answer: reasoning, reasoning: null } : null;
}

/**
 * After "Final Answer:", some models ask the question again and do their last sum, or give the answer once more in a
 * box or as "The answer is 18.". Any other text there is the answer as it stands.
 */
function conclusionUnderLabel(written: string, labelled: string): string | null {
  if (tryParseJson(labelled) !== undefined) return null;
  const [first = "", ...rest] = written.split("\n");
  const asksAgain = first.trim().endsWith("?") && /\d/.test(rest.join(""));
  if (asksAgain) return markedAnswer(written) ?? closingResult(written) ?? rest.join("\n").trim();
  const last = sentencesOf(labelled).at(-1) ?? "";
  return /\\boxed|^(?:\w+,? )?the (?:final )?answer is\b/i.test(last) ? markedAnswer(labelled) : null;
}

/** Where the answer has no label, a JSON object that ends the reply stands for it, or else how its words end. */
function conclusionOf(reasoning: string): string | null {
  const [json] = /}\s{0,9}(?:```)?$/.test(reasoning) ? jsonValuesIn(reasoning) : [];
  if (isJsonObject(json) && Object.keys(json).length > 0) return JSON.stringify(json);
  const last = reasoning.trim().split("\n").at(-1)?.slice(-2_000) ?? "";
  const concludes = /^(?:(?:so|therefore|thus|hence)\b|[-$€£]*\d[\d,.]*%?$)/i.test(last);
  const found =
    markedAnswer(reasoning) ?? boldAnswer(reasoning) ?? closingResult(reasoning) ?? (concludes ? last : null);
  return found === null ? null : bareAnswer(found);
}
