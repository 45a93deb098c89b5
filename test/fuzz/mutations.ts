import * as fc from "fast-check";
import { isJsonObject } from "../../src/lib/json.ts";
import { awkwardText } from "../support/awkward-text.ts";

/** `FUZZ=50 npm test -- test/fuzz` tries 50 times as many cases. */
const FACTOR = Number(process.env.FUZZ ?? 1);

export function cases(count: number): { seed: number; numRuns: number } {
  return { seed: 1, numRuns: count * FACTOR };
}

/** What `read` gives, or undefined where it throws the reader's own kind of error. */
export function unless<Value>(refusal: new (...args: never[]) => Error, read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof refusal) return undefined;
    throw error;
  }
}

/** A sample in which up to three stretches are dropped, repeated or replaced by a piece of any sample; or other text. */
export function mutatedText(...samples: string[]): fc.Arbitrary<string> {
  const pieces = fc.constantFrom(...samples.flatMap((sample) => sample.match(/\\?\p{L}+|\d+|./gsu) ?? []));
  const change = fc.oneof(pieces, pieces, fc.string({ unit: "binary", maxLength: 2 }), fc.nat(3));
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(4), change), { maxLength: 3 });
  const mutated = fc.tuple(fc.constantFrom(...samples), edits).map(([sample, all]) =>
    all.reduce((text, [place, length, by]) => {
      const at = place % (text.length + 1);
      const middle = typeof by === "number" ? text.slice(at, at + length).repeat(by) : by;
      return text.slice(0, at) + middle + text.slice(at + length);
    }, sample),
  );
  return fc.oneof({ weight: 9, arbitrary: mutated }, { weight: 1, arbitrary: awkwardText });
}

type Path = string[];

function partsOf(value: unknown, path: Path = []): [Path, unknown][] {
  const inner = typeof value === "object" && value !== null ? Object.entries(value) : [];
  return [[path, value], ...inner.flatMap(([key, part]) => partsOf(part, [...path, key]))];
}

/** `undefined` removes the part. */
function withPart(value: unknown, [key, ...rest]: Path, part: unknown): unknown {
  if (key === undefined) return part;
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value)
    .map(([name, inner]) => [name, name === key ? withPart(inner, rest, part) : inner])
    .filter(([, inner]) => inner !== undefined);
  return isJsonObject(value) ? Object.fromEntries(entries) : entries.map(([, inner]) => inner);
}

const ODD_VALUES = [undefined, null, true, 0, -1, 0.5, 1e300, "", [], {}, { toString: 0 }, [{ toString: 0 }]];

/** A sample in which up to three parts are removed or replaced. `likely` are values that may get past a schema. */
export function mutatedJson(samples: unknown[], likely: unknown[] = []): fc.Arbitrary<unknown> {
  return fc.constantFrom(...samples).chain((sample) => {
    const parts = partsOf(sample);
    const edit = fc.constantFrom(...parts).chain(([path, old]) => {
      const near = typeof old === "string" && old !== "" ? mutatedText(old) : fc.jsonValue({ maxDepth: 1 });
      const other = fc.constantFrom(...likely, ...parts.map(([, part]) => part));
      return fc.tuple(fc.constant(path), fc.oneof(near, other, fc.constantFrom(...ODD_VALUES)));
    });
    return fc
      .array(edit, { minLength: 1, maxLength: 3 })
      .map((edits) => edits.reduce((value, [path, part]) => withPart(value, path, part), sample) ?? null);
  });
}
