import { firstJsonValue } from "../../../../lib/find-json.ts";
import { isJsonObject, tryParseJson } from "../../../../lib/json.ts";
import { oneLine, trimAny } from "../../../../lib/text.ts";
import type { Candidate, Citation, Proposal } from "../../../domain/graph.ts";
import { maskPrograms } from "../../../prompting/replies/code-blocks.ts";
import { mask, unmask } from "../../../prompting/replies/mask.ts";
import { citationLines, maskQuotations, QUOTE_TAGS, readCitations } from "../../../prompting/replies/read-citations.ts";
import { asText, type ReplyFields } from "../../../prompting/replies/read-fields.ts";
import { MARKS, readIds, saysNothing } from "../../../prompting/replies/read-values.ts";
import { splitRunOn } from "./split-candidates.ts";

const FIELD = "proposed_steps";
const MAX_CANDIDATES = 50;
const MAX_CLAIM_LENGTH = 4_000;
const TAG_NAMES = `claim|uses|depends[ _]on|why|reason|rationale|math|equation|program|output|${QUOTE_TAGS}`;
const QUOTE_TAG = new RegExp(`^(?:${QUOTE_TAGS})$`);
const UNNAMED_PROGRAM = "A program.";
const TAG = new RegExp(String.raw`(?:^|[|\n(])[ \t*-]{0,9}(${TAG_NAMES})\*{0,2}[ \t]?:\*{0,2}`, "gi");
const CONTINUATION = new RegExp(String.raw`^[\s|*(-]{0,12}(?!claim)(?:${TAG_NAMES})\*{0,2}[ \t]?:`, "i");
const MARKER =
  /^\s{0,9}(?:[-*•]\s+)?\*{0,2}(?:\[?(?:c|s|step\s?)(\d{1,3})\]?\*{0,2}\s?[:.)\]]|(\d{1,3})[.)](?=\s))?(?:\*{2}(?=\s))?/i;
const NO_STEP = /^(?:none\b(?! of)|n\/a\b|no (?:\w+ ){0,2}steps?\b|there (?:are|is) no (?:\w+ ){0,2}steps?\b)/i;

/** Reads each candidate separately, so that a malformed one does not spoil the others. */
export function readCandidates(reply: ReplyFields): Proposal[] | null {
  const written = reply.all(FIELD).join("\n") || (reply.cut?.name === FIELD ? "" : reply.unlabelled);
  const array = reply.items(FIELD) ?? wholeJson(written);
  const blocks = Array.isArray(array) ? array.map(jsonAsBlock) : splitBlocks(written);
  // If the token cap cut the reply, only its last candidate is incomplete.
  if (reply.cut && !/^\s*(?:```\w*\s*)?[{[]/.test(reply.cut.text))
    blocks.push(...splitBlocks(reply.cut.text).slice(0, -1));
  if (blocks.length === 0 && !Array.isArray(array)) return null;

  const proposals: Proposal[] = [];
  /** The label of each candidate that the model numbered on from the accepted steps, as `s3` or `Step 3`. */
  const labels = new Map<string, string>();
  for (const block of blocks.slice(0, MAX_CANDIDATES)) {
    const [marker = "", named, numbered] = MARKER.exec(block) ?? [];
    const candidate = readCandidate(block.slice(marker.length));
    if (!candidate) continue;
    let number = Number(named ?? numbered ?? proposals.length + 1);
    while (proposals.some(({ label }) => label === `c${number}`)) number++;
    const label = `c${number}`;
    const used = new Set(candidate.depends_on.map((id) => labels.get(id) ?? id));
    // A small model may open with `c1: … | uses: c1` where it means none, which would cost it the whole chain.
    if (proposals.length === 0) used.delete(label);
    proposals.push({ label, candidate: { ...candidate, depends_on: [...used] } });
    if (named && /s/i.test(marker)) labels.set(`s${Number(named)}`, label);
  }
  return proposals;
}

/** The text as JSON. `firstJsonValue` comes first because it refuses values that are nested too deeply. */
function wholeJson(text: string): unknown {
  return firstJsonValue(text) === undefined ? undefined : tryParseJson(text.replace(/^```\w*|```$/g, ""));
}

/**
 * Splits a reply into candidates. If some lines have a marker such as `c1:`, unmarked ones are remarks and are dropped.
 */
function splitBlocks(text: string): string[] {
  const blocks: string[] = [];
  let isOpen = false;
  /** A program belongs to the last marked candidate, whatever talk came between. */
  let marked = -1;
  for (const line of text.split("\n").flatMap(splitRunOn)) {
    if (line.trim() === "" || line.trim().startsWith("```")) continue;
    if (marked >= 0 && line.startsWith("program: ")) blocks.length = marked + 1;
    const carriesOn: boolean = blocks.length > 0 && (CONTINUATION.test(line) || (isOpen && !isMarked(line)));
    if (carriesOn) blocks[blocks.length - 1] += `\n${line}`;
    else blocks.push(line);
    if (!carriesOn && isMarked(line)) marked = blocks.length - 1;
    isOpen = (carriesOn || isMarked(line)) && isBare(line);
  }
  if (blocks.some(isMarked)) return blocks.filter(isMarked);
  // What follows "None" explains it.
  return declines(blocks[0] ?? "") ? blocks.slice(0, 1) : blocks.filter((block) => !block.trimEnd().endsWith(":"));
}

function declines(text: string): boolean {
  return NO_STEP.test(trimAny(text, MARKS).replace(/[*_]/g, ""));
}

function isMarked(line: string): boolean {
  return /[\w•-]|\*\s/.test(MARKER.exec(line)?.[0] ?? "");
}

/** A marker or a lead-in whose content follows on the next line. */
function isBare(block: string): boolean {
  const rest = trimAny(block.replace(MARKER, ""), " *");
  return rest === "" || rest.endsWith(":");
}

function jsonAsBlock(item: unknown): string {
  if (!isJsonObject(item)) return maskPrograms(asText(item));
  const { id, claim, step, text, code, program = code, quote, citations = quote, ...tags } = item;
  const lines = Object.entries(tags).map(([name, value]) => `${name}: ${asText(value ?? "")}`);
  if (typeof program === "string")
    lines.push(program.startsWith("```") ? maskPrograms(program) : `program: ${mask(program)}`);
  lines.push(...citationLines(citations));
  const marker = typeof id === "string" ? `${id}: ` : "";
  return [
    marker + maskPrograms(asText(claim ?? step ?? text ?? "")),
    ...lines.filter((line) => CONTINUATION.test(line)),
  ].join("\n");
}

function readCandidate(block: string): Candidate | null {
  const [lead = "", ...rest] = maskQuotations(block)
    .replace(/\n\s*(\(.*)\)\s*$/, "\n$1")
    .split(TAG);
  const tags = new Map<string, string>();
  const programs: string[] = [];
  const citations: Citation[] = [];
  for (let index = 0; index < rest.length; index += 2) {
    const name = rest[index]?.toLowerCase().replace("_", " ") ?? "";
    const value = unmask(oneLine(rest[index + 1] ?? ""));
    if (name === "program") programs.push(value);
    else if (QUOTE_TAG.test(name)) citations.push(...readCitations(value));
    else tags.set(name, oneLine(value));
  }
  const equation = tags.get("math") ?? tags.get("equation") ?? "";
  const program = programs.find((source) => !saysNothing(source));
  const claim = tags.get("claim") ?? (oneLine(unmask(lead)) || equation || (program ? UNNAMED_PROGRAM : ""));
  const math = saysNothing(equation) || equation === claim ? null : { kind: "math", source: equation };
  if (saysNothing(claim) || declines(claim) || claim.length > MAX_CLAIM_LENGTH) return null;
  return {
    claim,
    rationale: tags.get("why") ?? tags.get("reason") ?? tags.get("rationale") ?? "",
    depends_on: readIds(tags.get("uses") ?? tags.get("depends on") ?? ""),
    formal: program ? { kind: "program", source: program } : math,
    citations,
  };
}
