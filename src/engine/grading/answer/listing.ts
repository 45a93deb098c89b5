import { isJsonObject } from "../../../lib/json.ts";

type Pair = [key: string, value: string];

const MAX_PAIRS = 400;
const WORD = /[\p{L}\p{N}]+(?:[.:]\d+)?/gu;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)(?:|s|rs?|(?:s|nes|rs|ur)?days?)$/;
/** The only words that may stand around a listing's own. Any other could change what it says. */
const FILLER = new Set(
  `a an the and is are on in at to for of by with then s works work working takes take has have gets get does do covers
  cover goes go will shift shifts assigned scheduled rota schedule order first next followed finally last as follows`.split(
    /\s+/,
  ),
);

function wordsOf(text: string): string[] {
  const words =
    text
      .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")
      .toLowerCase()
      .match(WORD) ?? [];
  return words.map((word) => WEEKDAY.exec(word)?.[1] ?? word);
}

const isScalar = (value: unknown): value is string | number => typeof value === "string" || typeof value === "number";
const nameOf = (value: string | number): string => wordsOf(String(value)).join(" ");
/** Words alone would lose a sign, a currency or a bound. */
const hasSigns = (text: string): boolean => /[\p{Sc}<>≤≥≠%?!+/]|(?<![\p{L}\p{N}])-\d/u.test(text);

/** `{"Mon": "Ann"}`, `{"Ann": ["Mon", "Tue"]}` and `[{"day": "Mon", "name": "Ann"}]` each pair names with names. */
function pairsOf(json: unknown): Pair[] | null {
  const rows = Array.isArray(json) ? json.map((row) => (isJsonObject(row) ? Object.values(row) : [])) : null;
  const entries = rows ?? (isJsonObject(json) ? Object.entries(json) : []);
  const pairs: Pair[] = [];
  for (const [key, held, ...more] of entries) {
    const values = [held].flat();
    if (!isScalar(key) || more.length > 0 || !values.every(isScalar)) return null;
    pairs.push(...values.map((value): Pair => [nameOf(key), nameOf(value)]));
  }
  return pairs.length > 1 && pairs.length <= MAX_PAIRS ? pairs : null;
}

/** The given names as a text has them, in order. Null if it has any other word but a filler. */
function namesIn(text: string, names: ReadonlySet<string>): string[] | null {
  const longestFirst = [...names].map((name) => name.split(" ")).sort((a, b) => b.length - a.length);
  const words = wordsOf(text);
  const found: string[] = [];
  for (let at = 0; at < words.length; ) {
    const name = longestFirst.find((parts) => parts.every((part, offset) => words[at + offset] === part));
    if (name) found.push(name.join(" "));
    else if (!FILLER.has(words[at] ?? "")) return null;
    at += name?.length ?? 1;
  }
  return found;
}

/** Reads "Ann works Monday and Tuesday, Bo Wednesday" by pairing each run of keys with the run of values beside it. */
function pairsInProse(text: string, keys: ReadonlySet<string>, values: ReadonlySet<string>): Pair[] | null {
  const pairs: Pair[] = [];
  for (const sentence of text.split(/[;\n]|\.(?!\d)/)) {
    const runs: string[][] = [];
    const found = namesIn(sentence, new Set([...keys, ...values]));
    if (!found) return null;
    for (const name of found) {
      const open = runs.at(-1);
      if (open && keys.has(open[0] ?? "") === keys.has(name)) open.push(name);
      else runs.push([name]);
    }
    for (let at = 0; at < runs.length; at += 2) {
      const [first = [], second = []] = runs.slice(at, at + 2);
      if (second.length === 0 || (first.length > 1 && second.length > 1)) return null;
      for (const a of first) pairs.push(...second.map((b): Pair => (keys.has(a) ? [a, b] : [b, a])));
    }
  }
  return pairs;
}

/** Whether a text says just what some JSON does, where that is an ordering or an assignment, such as a schedule. */
export function listsTheSame(text: string, json: unknown): boolean {
  if (hasSigns(text) || hasSigns(JSON.stringify(json))) return false;
  // A schema often wraps the whole in one field, as in `{"schedule": …}`.
  const [inner, ...others] = isJsonObject(json) ? Object.entries(json) : [];
  if (inner && others.length === 0 && FILLER.has(inner[0].toLowerCase())) return listsTheSame(text, inner[1]);
  if (Array.isArray(json) && json.length <= MAX_PAIRS && json.every(isScalar)) {
    const names = json.map(nameOf);
    // "Ann, and first Bo" and "Ann follows Bo" are not in the order that they are written in.
    const isInOrder = !/[^\s:].*\bfirst\b|\blast\b.*(?:,|\band\b)|(?<!\bas )\bfollow(?:s|ed(?! by))\b/i.test(
      text.replace(/^\s*\S+ (?:is |goes )?first\b/i, ""),
    );
    return names.length > 1 && isInOrder && namesIn(text, new Set(names))?.join("\n") === names.join("\n");
  }
  const pairs = pairsOf(json);
  if (!pairs) return false;
  const [keys, values] = [new Set(pairs.map(([key]) => key)), new Set(pairs.map(([, value]) => value))];
  if ([...values].some((value) => keys.has(value) || value === "") || keys.has("")) return false;
  const sorted = (all: Pair[]): string =>
    all
      .map((pair) => pair.join("\t"))
      .sort()
      .join("\n");
  const said = pairsInProse(text, keys, values);
  return said !== null && sorted(said) === sorted(pairs);
}
