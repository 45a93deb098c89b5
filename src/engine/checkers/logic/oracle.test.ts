import * as fc from "fast-check";
import { expect, it } from "vitest";
import { logicChecker, type Relation } from "./index.ts";

/** Gives every symbol a meaning, as a number below `range`. */
interface World {
  things: number[];
  meaning(symbol: string, range: number): number;
}
type Values = Record<string, number>;

/** A text with its own meaning, so that the oracle needs no parser. */
interface Meant<Value> {
  text: string;
  value(world: World, values: Values): Value;
}
type Sentence = Meant<boolean>;

const CONNECTIVES: [string, (a: boolean, b: boolean) => boolean][] = [
  ["∧", (a, b) => a && b],
  ["|", (a, b) => a || b],
  ["⊕", (a, b) => a !== b],
  ["->", (a, b) => !a || b],
  ["↔", (a, b) => a === b],
];

function term(name: string, argument?: Meant<number>): Meant<number> {
  return {
    text: argument ? `${name}(${argument.text})` : name,
    value: (world, values) =>
      values[name] ?? world.meaning(`${name}${argument?.value(world, values) ?? ""}`, world.things.length),
  };
}

function atom(name: string, ...args: Meant<number>[]): Sentence {
  return {
    text: args.length > 0 ? `${name}(${args.map(({ text }) => text).join(", ")})` : name,
    value: (world, values) => world.meaning(name + args.map((arg) => arg.value(world, values)).join(), 2) === 1,
  };
}

function equals(a: Meant<number>, b: Meant<number>): Sentence {
  return { text: `${a.text} = ${b.text}`, value: (...at) => a.value(...at) === b.value(...at) };
}

type Atoms = (bound: string[]) => fc.Arbitrary<Sentence>;

function sentences(atoms: Atoms, depth: number, unbound: string[], bound: string[] = []): fc.Arbitrary<Sentence> {
  if (depth === 0) return atoms(bound);
  const inner = sentences(atoms, depth - 1, unbound, bound);
  const joined = fc.tuple(inner, fc.constantFrom(...CONNECTIVES), inner).map(
    ([a, [sign, join], b]): Sentence => ({
      text: `(${a.text} ${sign} ${b.text})`,
      value: (...at) => join(a.value(...at), b.value(...at)),
    }),
  );
  const negated = inner.map((a): Sentence => ({ text: `¬(${a.text})`, value: (...at) => !a.value(...at) }));
  const quantified = unbound.map((name) =>
    fc.tuple(fc.boolean(), sentences(atoms, depth - 1, unbound, [...bound, name])).map(
      ([all, body]): Sentence => ({
        text: `${all ? "∀" : "∃"}${name} (${body.text})`,
        value: (world, values) =>
          world.things[all ? "every" : "some"]((thing) => body.value(world, { ...values, [name]: thing })),
      }),
    ),
  );
  return fc.oneof(atoms(bound), joined, negated, ...quantified);
}

/** Tries every world of a size, choosing each meaning when it is first asked for. */
function hasModel(size: number, holds: (world: World) => boolean): boolean {
  const things = Array.from({ length: size }, (_, index) => index);
  const chosen = new Map<string, { value: number; range: number }>();
  const meaning = (symbol: string, range: number): number => {
    if (!chosen.has(symbol)) chosen.set(symbol, { value: 0, range });
    return chosen.get(symbol)?.value ?? 0;
  };
  while (!holds({ things, meaning })) {
    for (const [symbol, choice] of [...chosen].reverse()) {
      if (++choice.value < choice.range) break;
      chosen.delete(symbol);
    }
    if (chosen.size === 0) return false;
  }
  return true;
}

function relationIn(sizes: number[], premises: Sentence[], claim: Sentence): Relation {
  const [canHold, canFail] = [true, false].map((wanted) =>
    sizes.some((size) =>
      hasModel(size, (world) => premises.every(({ value }) => value(world, {})) && claim.value(world, {}) === wanted),
    ),
  );
  if (canHold) return canFail ? "independent" : "entailed";
  return canFail ? "contradicted" : "inconsistent";
}

const propositional: Atoms = () => fc.constantFrom(..."pqrstu").map((name) => atom(name));

const firstOrder: Atoms = (bound) => {
  const name = fc.constantFrom("a", "b", ...bound, ...bound).map((each) => term(each));
  const any = fc.oneof(
    name,
    name,
    name,
    name.map((each) => term("f", each)),
  );
  return fc.oneof(
    any.map((a) => atom("P", a)),
    fc.tuple(any, any).map(([a, b]) => atom("R", a, b)),
    fc.tuple(any, any).map(([a, b]) => equals(a, b)),
  );
};

async function compare(
  sentence: fc.Arbitrary<Sentence>,
  extra: string[],
  judge: (found: Relation, premises: Sentence[], claim: Sentence) => void,
): Promise<void> {
  const seen = new Set<Relation>();
  await fc.assert(
    fc.property(fc.array(sentence, { maxLength: 4 }), sentence, (premises, claim) => {
      const texts = [...premises.map(({ text }) => text), ...extra];
      const { relation } = logicChecker.check({ premises: texts, claim: claim.text });
      seen.add(relation);
      judge(relation, premises, claim);
    }),
    { seed: 1, numRuns: 400 },
  );
  expect([...seen]).toEqual(expect.arrayContaining(["entailed", "contradicted", "independent", "inconsistent"]));
}

it("agrees with truth tables", async () => {
  await compare(sentences(propositional, 4, []), [], (found, premises, claim) => {
    expect(found).toBe(relationIn([1], premises, claim));
  });
});

it("agrees with every model, where a premise allows at most two things", async () => {
  await compare(sentences(firstOrder, 3, ["x", "y"]), ["∃x ∃y ∀z (z = x ∨ z = y)"], (found, premises, claim) => {
    expect(found).toBe(relationIn([1, 2], premises, claim));
  });
});

it("rules out nothing that a small model shows to be possible", async () => {
  await compare(sentences(firstOrder, 3, ["x", "y"]), [], (found, premises, claim) => {
    const small = relationIn([1, 2], premises, claim);
    if (small !== "inconsistent") expect([small, "independent", "unknown"]).toContain(found);
  });
});

it("answers any text without throwing", async () => {
  const text = fc.string({ unit: fc.constantFrom(..."∀∃¬∧∨⊕→↔()[],.=! xyaPf\n\ud800") });
  await fc.assert(
    fc.property(text, text, (premise, claim) => {
      expect(logicChecker.check({ premises: [premise], claim }).reason).not.toBe("");
    }),
    { seed: 1, numRuns: 1000 },
  );
});
