import { tryParseJson } from "./json.ts";

const MAX_TRIES = 8;
const MAX_DEPTH = 64;

/** The first JSON object or array that starts a line or follows a colon, whatever prose or fence surrounds it. */
export function firstJsonValue(text: string): unknown {
  const openings = [...text.matchAll(/(?<=(?:^|:|```(?:json)?)[ \t]{0,9})[{[]/gm)].slice(0, MAX_TRIES);
  let searchedTo = 0;
  for (const { index } of openings) {
    if (index < searchedTo) continue;
    const end = endOfBrackets(text, index);
    // What lies inside an unfinished value is a part of it, never a value of its own.
    if (end === null) return undefined;
    const value = tryParseJson(text.slice(index, end));
    if (value !== undefined) return value;
    searchedTo = end;
  }
  return undefined;
}

export function endOfBrackets(text: string, start: number): number | null {
  let depth = 0;
  let inString = false;
  for (let index = start; index < text.length && depth <= MAX_DEPTH; index++) {
    const character = text[index];
    if (inString && character === "\\") index++;
    else if (character === '"') inString = !inString;
    else if (inString) continue;
    else if (character === "{" || character === "[") depth++;
    else if ((character === "}" || character === "]") && --depth === 0) return index + 1;
  }
  return null;
}
