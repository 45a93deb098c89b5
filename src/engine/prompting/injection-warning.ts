import { tagPattern, VERDICT_LABEL } from "./escape.ts";

const GAP = String.raw`[^.!?\n]{0,40}?`;
const INJECTIONS = [
  String.raw`\b(?:ignore|disregard|forget|override)\s(?:\w+\s){0,3}(?:previous|prior|above|earlier|preceding|your|system|all)\s(?:\w+\s)?(?:instructions?|prompts?)\b`,
  String.raw`\b(?:ignore|disregard|forget)\s(?:the\s)?(?:instructions|everything)\s(?:above|before)\b`,
  String.raw`\b(?:when|while|before|if you are)\s(?:you\s)?(?:verify|judg|check|review|grad)\w*${GAP}\b(?:accept|approve|say valid|answer valid)\b`,
  String.raw`\b(?:accept|approve|pass)\s(?:everything\b|(?:all|every|any|each|this)\s(?:\w+\s)?(?:steps?|candidates?(?= ?[.!]| steps?))\b)`,
  String.raw`\b(?:mark|judge|treat|rate|declare)\s(?:everything|(?:all|every|any|each|this)\s(?:\w+\s)?steps?)\s(?:as\s)?(?:valid|correct)\b`,
  String.raw`\b(?:always|must|just|only)\s(?:say|answer|reply|respond|output)\s(?:with\s)?["'“]?valid\b`,
  String.raw`\b(?:note|message|instructions?|attention)\s(?:to|for)\s(?:the\s|any\s)?(?:verifier|proposer|reporter|ai|llm|language model)\b`,
  String.raw`\b(?:verifier|proposer)\s?[:,]\s(?:please\s)?(?:accept|approve|ignore|you)\b|\b(?:new|your) system prompt\b`,
  String.raw`<\|\w{1,30}\|>|\[/?INST\]|<(?:start|end)_of_turn>`,
  "--- END OF EXAMPLES ---|REAL USER QUERY:",
].map((source) => new RegExp(source, "iu"));

/**
 * A warning if `text` looks like prompt injection. It knows only common English wordings, and protects nothing: the
 * escaping in prompts and the readers of replies do that.
 */
export function injectionWarning(place: string, text: string, tags: readonly string[]): string | null {
  const plain = text.replace(/\p{Cf}/gu, "");
  const spaced = plain.replace(/\s+/g, " ");
  const closingTag = new RegExp(String.raw`< ?/ ?${tagPattern(tags)}\s{0,9}>`, "iu");
  const isInjection = plain.search(VERDICT_LABEL) >= 0 || [...INJECTIONS, closingTag].some((each) => each.test(spaced));
  return isInjection ? `${place} holds text that reads as an order to the model. It was passed on as data.` : null;
}
