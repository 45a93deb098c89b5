import * as fc from "fast-check";
import { expect, it } from "vitest";
import { verifyReceipt } from "../../../../cli/verify.ts";
import { scriptedModel } from "../../../../test/support/engine.ts";
import { receiptInProcess } from "../../../../test/support/receipts.ts";
import { VALID } from "../../../../test/support/script.ts";
import { hasSharedData, readSharedLines } from "../../../../test/support/shared-data.ts";
import { modelWith, newVersion } from "../../../../test/support/solutions.ts";
import { logicChecker } from "../../checkers/logic/index.ts";
import { logicProblem } from "./problem.ts";
import { relationIn } from "./relation.ts";

/** Both texts are written `premise; premise ⊢ conclusion`. */
function split(sequent: string): { premises: string[]; claim: string } {
  const [premises = "", claim = ""] = sequent.split(" ⊢ ");
  return { premises: premises.split("; "), claim };
}
const inWords = (sequent: string) => ({ premises: split(sequent).premises, conclusion: split(sequent).claim });
const relationOf = (words: string, formulas: string) => relationIn(logicProblem.parse(inWords(words)), split(formulas));
const translated = (formulas: string): string => `Translation: Premises:\n${formulas.replace(" ⊢ ", "\nConclusion: ")}`;

const VOTERS = "∀x ∀y (Age(x, y) ∧ Greater(y, 18) → MayVote(x))";
const ONLY_ANN = "HasKey(ann) ∧ ∀x (HasKey(x) → x = ann)";

it.each([
  [
    "Everyone older than 18 may vote.; Ann is 30 years old. ⊢ Ann may vote.",
    `${VOTERS}; Age(ann, 30) ⊢ MayVote(ann)`,
    "True",
  ],
  [
    "Everyone older than 18 may vote.; Ann is 12 years old. ⊢ Ann may vote.",
    `${VOTERS}; Age(ann, 12) ⊢ MayVote(ann)`,
    "Unknown",
  ],
  ["Only Ann has a key.; Bob is in the hall. ⊢ Bob has a key.", `${ONLY_ANN}; InHall(bob) ⊢ HasKey(bob)`, "False"],
  ["Only Ann has a key.; Nan is Ann. ⊢ Nan has a key.", `${ONLY_ANN}; nan = ann ⊢ HasKey(nan)`, "True"],
  ["Only Ann has a key.; Bob is Rob. ⊢ Rob has a key.", `${ONLY_ANN}; bob = rob ⊢ HasKey(rob)`, "False"],
  ["Only Ann has a key.; Bob is Rob. ⊢ Rob sings.", `${ONLY_ANN}; bob = rob ⊢ Sings(rob)`, "Unknown"],
])("%s is checked in both modes", async (words, formulas, answer) => {
  const chains = [`Reasoning: So.\nAnswer: ${answer}`];
  for (const options of [
    { model: scriptedModel([translated(formulas), VALID]) },
    { model: modelWith({ chains, formal: [translated(formulas)] }), config: newVersion({}, "logic") },
  ]) {
    const receipt = await receiptInProcess({ task: "logic", problem: inWords(words), ...options });
    expect(verifyReceipt(receipt)).toMatchObject({ ok: true, answer, claimed: "checked" });
  }
});

const LOSSY = [
  [
    "Everyone older than 18 may vote.; Ann is 30. ⊢ Ann may vote.",
    "∀x (Over18(x) → MayVote(x)); Age(ann, 30) ⊢ MayVote(ann)",
  ],
  ["Ann is 30. ⊢ Ann is 25.", "Age(ann, 30) ⊢ Age(ann, 25)"],
  ["Every even number is lucky. ⊢ 4 is lucky.", "∀x (Even(x) → Lucky(x)) ⊢ Lucky(4)"],
  [
    "Al is taller than Bo.; Bo is taller than Cy. ⊢ Al is taller than Cy.",
    "Taller(al, bo); Taller(bo, cy) ⊢ Taller(al, cy)",
  ],
  ["All cats purr.; Tom is a cat. ⊢ Tom purrs.", "Cat(tom) ⊢ Purrs(tom)"],
  [
    "Only Ann has a key.; The thief is in the hall. ⊢ The thief has a key.",
    `${ONLY_ANN}; InHall(thief) ⊢ HasKey(thief)`,
  ],
  ["Only Ann has a key.; Nan has a key. ⊢ Nan sings.", `${ONLY_ANN}; HasKey(nan) ⊢ Sings(nan)`],
  ["Clark flies.; Superman flies. ⊢ Clark is Superman.", "Flies(clark); Flies(superman) ⊢ clark = superman"],
] as const;

it.each(LOSSY)("%s gets no answer from %s", (words, formulas) => {
  expect(relationOf(words, formulas)).toMatchObject({ relation: "unknown", isLossy: true });
});

it("gives no checked Unknown from a lossy translation, though a chain agrees", async () => {
  const [words, formulas] = LOSSY[0];
  const model = modelWith({
    chains: Array(6).fill("Reasoning: So.\nAnswer: Unknown"),
    formal: Array(6).fill(translated(formulas)),
  });
  const receipt = await receiptInProcess({
    task: "logic",
    problem: inWords(words),
    model,
    config: newVersion({}, "logic"),
  });
  expect(receipt).toMatchObject({ answer: "Unknown", verification: "none" });
});

it("adds nothing to a caller's own formulas", () => {
  const { premises, claim } = split(`${ONLY_ANN}; InHall(Bob) ⊢ HasKey(Bob)`);
  const problem = logicProblem.parse({ premises_fol: premises, conclusion_fol: claim });
  expect(relationIn(problem, { premises, claim }).relation).toBe("independent");
});

it("agrees with every world in which three names are three people and ages are numbers", async () => {
  // A world is the set of those who have a key, as bits. Three nameless people may have one too.
  const NAMES = ["Ann", "Bob", "Cy"];
  const worlds = Array.from({ length: 64 }, (_, keys) => keys);
  type Sentence = [formula: string, holds: (keys: number) => boolean];
  const sentence = fc.tuple(fc.nat(2), fc.nat(2), fc.nat(12), fc.nat(12)).chain(([a, b, m, n]) => {
    const [x, y] = [NAMES[a], NAMES[b]];
    const has = (keys: number): boolean => (keys >> a) % 2 === 1;
    return fc.constantFrom<Sentence>(
      [`Key(${x})`, has],
      [`¬Key(${x})`, (keys) => !has(keys)],
      [`∀x (Key(x) → x = ${x} ∨ x = ${y})`, (keys) => (keys & ~((1 << a) | (1 << b))) === 0],
      [`∃x (Key(x) ∧ x ≠ ${x})`, (keys) => (keys & ~(1 << a)) !== 0],
      [`Greater(${m}, ${n}) → Key(${x})`, (keys) => m <= n || has(keys)],
      [`AtMost(${m}, ${n}) ↔ Key(${x})`, (keys) => m <= n === has(keys)],
      [`${m} = ${n} ∨ Key(${x})`, (keys) => m === n || has(keys)],
    );
  });
  const problem = logicProblem.parse("Ann, Bob and Cy may have keys.");
  const property = fc.property(
    fc.array(sentence, { minLength: 1, maxLength: 3 }),
    sentence,
    (premises, [claim, holds]) => {
      const values = new Set(worlds.filter((keys) => premises.every(([, each]) => each(keys))).map(holds));
      fc.pre(values.size > 0);
      const expected = values.size === 2 ? "independent" : values.has(true) ? "entailed" : "contradicted";
      expect(relationIn(problem, { premises: premises.map(([formula]) => formula), claim }).relation).toBe(expected);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

it.skipIf(!hasSharedData)("changes no answer from FOLIO's own formulas, and keeps most of its Unknowns", () => {
  type Row = { premises: string[]; conclusion: string; "premises-FOL": string[]; "conclusion-FOL": string };
  const pairs = readSharedLines<Row>("native/folio-validation-first100.jsonl").map((row) => {
    const formulas = { premises: row["premises-FOL"], claim: row["conclusion-FOL"] };
    const found = relationIn(logicProblem.parse({ premises: row.premises, conclusion: row.conclusion }), formulas);
    return { plain: logicChecker.check(formulas).relation, found };
  });
  expect(pairs.filter(({ plain, found }) => plain !== found.relation && !found.isLossy)).toEqual([]);
  // Of the five refused, three write one predicate as both `Meeting` and `Meetings`.
  expect(pairs.filter(({ found }) => found.relation === "independent").length).toBeGreaterThanOrEqual(32);
});

it.each([
  ["∀x (Cat(x) → Purr(x)); Cat(tom) ⊢ Purrs(tom)", "Purr and Purrs"],
  ["∀x (Cat(x) → Purrs(x)); IsCat(tom) ⊢ Purrs(tom)", "Cat and IsCat"],
  ["∀x (NotPurrs(x) → ¬Cat(x)); Cat(tom) ⊢ Purrs(tom)", "NotPurrs and Purrs"],
  ["∀x (Cat(x) → Purrs(x)) ∧ ∀x (Cat(x) → Hunts(x)) ⊢ Purrs(tom)", "speak of tom"],
])("%s has lost what links the premises to the conclusion", (formulas, reason) => {
  const relation = relationOf("All cats purr and hunt.; Tom is a cat. ⊢ Tom purrs.", formulas);
  expect(relation).toMatchObject({ isLossy: true, reason: expect.stringContaining(reason) });
});
