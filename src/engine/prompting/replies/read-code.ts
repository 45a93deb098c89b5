import { compiles } from "../../../lib/javascript.ts";
import { isJsonObject, tryParseJson } from "../../../lib/json.ts";
import type { Reply } from "../../domain/model.ts";
import { withoutAnswerTags } from "./answer-tags.ts";
import { afterThinking } from "./thinking.ts";

export interface WrittenCode {
  source: string;
  /** The words before it. */
  lead: string;
}

const FENCED = /(`{3,9})(?:[cm]?js|javascript|node|ts|typescript)\b([\s\S]*?)(?:(\1`{0,9}[ \t]{0,9}$)|(?![\s\S]))/gim;
/** A label such as `Answer:`. In lower case it must start the line, or an object's key `answer:` would match. */
const LABEL =
  /^(?:program:|answer:|[Pp]roposed[ _]steps:(?: c1:)?)|(?<=^[#* ]{0,6}|\. \*{0,2})(?:Program|Code|Answer|Final [Aa]nswer)\*{0,2}:\*{0,2}/m;
const MADE_UP_EXAMPLE = /\n(?:Problem|Question):/;
const CODE_START =
  /^\s*(?:(?:async |export (?:default )?)*(?:function[ *]|(?:const|let|var|class) (?:[[{]|[\w$]+ ?(?:[=,;{]|extends|$)))|\/[/*]|(?:for|if|while) ?\(|[a-z_$][\w$.]*(?:\(| ?= )|\((?:async|function|\()|["']use strict)/;
const PROSE = /^(?:```|[#>]|[-*] |\*\*|\d+\. |\p{Lu}[\p{L}'’]*(?::|,|[.!]$| [\p{L}\d`]))/u;
/** Each line of prose inside code costs a parse of the code above it, so only this many are tried. */
const MAX_PROSE_LINES = 20;

/**
 * The JavaScript of a reply, fenced or not, without the words around it. Inside it nothing is taken for a field's
 * label. Null where there is none, or the token cap may have cut it.
 */
export function readCode(reply: Reply): WrittenCode | null {
  const written = withoutAnswerTags(afterThinking(reply.text).replace(/\r\n?/g, "\n"));
  const json = tryParseJson(written.trim().replace(/^```(?:json)?|```$/g, ""));
  if (isJsonObject(json)) {
    const source = json.program ?? json.code ?? json.answer;
    const found = typeof source === "string" ? findCode(source, false) : null;
    return found && { ...found, lead: typeof json.reasoning === "string" ? json.reasoning : "" };
  }
  const [own = ""] = written.trim().split(MADE_UP_EXAMPLE, 1);
  const label = LABEL.exec(own);
  const labelled = label && findCode(own.slice(label.index + label[0].length), reply.truncated);
  if (labelled) return { ...labelled, lead: own.slice(0, label.index) };
  return label && reply.truncated ? null : findCode(own, reply.truncated);
}

function findCode(text: string, isCut: boolean): WrittenCode | null {
  const fenced = [...text.matchAll(FENCED)];
  if (isCut && !fenced.at(-1)?.[3]) return null;
  const { blocks, start } = fenced[0]
    ? { blocks: fenced.map(([, , source = ""]) => source.trim()), start: fenced[0].index }
    : unfencedBlocks(text);
  // Blocks that do not compile together are a draft and its correction, so the last is taken.
  const joined = blocks.join("\n\n");
  const source = compiles(joined) ? joined : blocks.findLast((block) => /\b(?:function|const|let|class)\b/.test(block));
  return joined.trim() === "" ? null : { source: source ?? joined, lead: text.slice(0, start) };
}

/** Finds code that has no fence. A block ends at a line of prose only if it compiles, so faulty code is kept whole. */
function unfencedBlocks(text: string): { blocks: string[]; start: number } {
  const lines = text.split("\n");
  const blocks: string[][] = [];
  let open: string[] | null = null;
  let tries = MAX_PROSE_LINES;
  for (const line of lines) {
    if (!open && CODE_START.test(line)) {
      open = [];
      blocks.push(open);
    } else if (open && PROSE.test(line) && (line.startsWith("```") || (tries-- > 0 && compiles(open.join("\n"))))) {
      open = null;
    }
    open?.push(line);
  }
  return { blocks: blocks.map((block) => block.join("\n").trim()), start: text.indexOf(blocks[0]?.[0] ?? "") };
}
