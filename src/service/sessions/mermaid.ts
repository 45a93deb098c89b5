import { clip, oneLine } from "../../lib/text.ts";
import type { Graph } from "./schemas.ts";

const MAX_LABEL = 200;

export function drawMermaid({ steps }: Graph): string {
  const nodes = steps.map(({ id, claim }) => `  ${id}["${id}: ${label(claim)}"]`);
  const edges = steps.flatMap(({ id, depends_on }) => depends_on.map((from) => `  ${from} --> ${id}`));
  return `${["flowchart TD", ...nodes, ...edges].join("\n")}\n`;
}

/**
 * Whatever Mermaid, Markdown or HTML could read as syntax becomes a numeric entity. So does the space in
 * "direction TB", which Mermaid takes for a statement wherever it stands in a line.
 */
function label(claim: string): string {
  return clip(oneLine(claim), MAX_LABEL).replace(
    /[^\p{L}\p{N} +\-/=.,?!'()…]|(?<=direction) /gu,
    (character) => `#${character.codePointAt(0)};`,
  );
}
