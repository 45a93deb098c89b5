import { describe, expect, it } from "vitest";
import { checkCases } from "../../../../test/cases/checks.ts";
import { hasSharedData, readSharedLines } from "../../../../test/support/shared-data.ts";
import { type LogicResult, logicChecker, readClaim } from "./index.ts";

/** `a; b ⊢ c` */
function check(sequent: string): LogicResult {
  const [premises = "", claim = ""] = sequent.split("⊢");
  return logicChecker.check({ premises: premises.split(";").filter((each) => each.trim()), claim: claim.trim() });
}

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
const ENDLESS = "∀x ∃y R(x, y); ∀x ¬R(x, x); ∀x ∀y ∀z (R(x, y) ∧ R(y, z) → R(x, z))";

it.each(checkCases("logic"))("$check.premises and $check.claim", ({ check, verdict, relation }) => {
  const result = logicChecker.check(logicChecker.claim.parse({ premises: check.premises, claim: check.claim }));
  expect(verdict).toContain(result.verdict);
  if (relation) expect(result.relation).toBe(relation);
});

it.each([
  ["forall x (Cat(x) -> Pet(x) & ~Wild(x)); Cat(tom) ⊢ not Wild(tom)", "entailed"],
  ["all x. Cat(x) => Pet(x); exists y: Cat(y) ⊢ exists z Pet(z).", "entailed"],
  ["forall x, y (R(x, y) <-> R(y, x)); R(a, b) ⊢ !R(b, a)", "contradicted"],
  ["∀xP(x) ⊢ ∃y[P(y)]", "entailed"],
  ["$\\forall x (Cat(x) \\rightarrow Pet(x) \\land \\neg Wild(x))$; Cat(tom) ⊢ `Pet(tom)`", "entailed"],
  ["(∀x)(Cat(x) ⊃ Pet(x)); Cat(tom) v p; p ≡ false ⊢ Pet(tom)", "entailed"],
  ["p | q & r; ~r ⊢ p", "entailed"],
  ["p->q->r; ~p ⊢ r", "independent"],
  ["p xor q; q ⊢ p <=> false", "entailed"],
  ["∀x P(x) → Q; P(a) ⊢ Q", "independent"],
  ["Grade(a+); Lives(mr.smith, tower-b); Won(świątek) ⊢ Grade(a)", "independent"],
  ["P(a) ⊢ P(a, a)", "independent"],
  ["Born(ann, y1984) ⊢ ∃y Born(ann, y)", "entailed"],
  ["P(a); ¬P(b) ⊢ a != b", "entailed"],
  ["P(a) ⊢ a ≠ b", "independent"],
  ["a = b; b = c ⊢ f(a) = f(c)", "entailed"],
  ["f(f(f(a))) = a; f(f(f(f(f(a))))) = a ⊢ f(a) = a", "entailed"],
  ["∀x (x = a ∨ x = b); P(a); P(b) ⊢ ∀x P(x)", "entailed"],
  ["∀x (P(x) → P(f(x))); P(a) ⊢ P(f(f(f(f(f(f(a)))))))", "entailed"],
  ["∀x ∃y Likes(x, y) ⊢ ∃y ∀x Likes(x, y)", "independent"],
  ["⊢ ∃x (Drinks(x) → ∀y Drinks(y))", "entailed"],
  ["∃x ∀y (Shaves(x, y) ↔ ¬Shaves(y, y)) ⊢ P", "inconsistent"],
  [`${ENDLESS} ⊢ ∃x P(x)`, "unknown"],
])("%s is %s", (sequent, relation) => {
  expect(check(sequent).relation).toBe(relation);
});

it.each([
  ["P(a);∀x (P(x) → Q(x)⊢ Q(a)", 'Premise 2 cannot be read at character 16: expected ")", but the formula ends.'],
  ["⊢ P(a))", "The claim cannot be read at character 5: expected a connective"],
  ["⊢ ∀x P(x) → Q(x)", "character 13: no quantifier covers x"],
  ["⊢ Cat(x) → Pet(x)", "character 5: no quantifier covers x"],
  ["⊢ p ∨ q ⊕ r", "character 7: ∨ beside ⊕ needs brackets"],
  ["⊢ ∀n (P(n) → P(n-1))", "there is no arithmetic"],
  ["⊢ Cat(X) → Pet(X)", "no quantifier covers X"],
  ["⊢ Not(P(a))", "write Not as a sign"],
  ["p = q; p ⊢ q", "p stands both as a formula and beside ="],
  ["P(a) != Q(a) ⊢ ¬Q(b)", "Q stands both"],
  ["P(a) = true; P(a) = False ⊢ q", "Premise 1 cannot be read at character 8: = compares things"],
  ["⊢ p ^ q", "character 3"],
  ["⊢ ∃!x P(x)", "character 2: expected a variable"],
  ["⊢ ∀aP(a)", "character 2: the variable aP is never used"],
  ["⊢ ∀P P(a)", "stands where a predicate should"],
  ["⊢ (p]", 'character 3: expected ")"'],
  ["⊢ Tom is a cat", "character 5"],
  ["⊢", "character 1: expected a formula"],
])("%s is not read", (sequent, reason) => {
  expect(check(sequent)).toEqual({ verdict: "unknown", relation: "unknown", reason: expect.stringContaining(reason) });
});

const pigeons = (holes: number): string[] =>
  range(holes + 1).flatMap((bird) => [
    range(holes)
      .map((hole) => `In(b${bird}, h${hole})`)
      .join("∨"),
    ...range(bird).map((other) => `∀x ¬(In(b${bird}, x) ∧ In(b${other}, x))`),
  ]);
const variables = range(40).map((index) => `x${index}`);

it.each(
  Object.entries({
    "deep brackets": [`${"(".repeat(900)}P${")".repeat(900)}`],
    "a huge formula": ["P ∧ ".repeat(1e6)],
    "many premises": range(1e5).map(String),
    "many variables": ["P(a) ∧ ¬P(b)", `${variables.map((name) => `∀${name} `).join("")}R(${variables.join()})`],
    "growing terms": [...ENDLESS.split(";"), "∀x ∀y ∃z (R(f(x, y), z) ∧ g(z) ≠ x)"],
    "only endless models": ["∀x ∀y (s(x) = s(y) → x = y)", "∀x s(x) ≠ zero"],
    pigeonholes: pigeons(14),
  }),
)("gives up on %s", (_, premises) => {
  expect(logicChecker.check({ premises, claim: "Q" })).toMatchObject({ verdict: "unknown", relation: "unknown" });
});

it("reads the longest chains of connectives", () => {
  for (const sign of "∧∨⊕↔") expect(check(`p ⊢ p${`${sign}p`.repeat(998)}`).relation).toBe("entailed");
});

describe.skipIf(!hasSharedData)("FOLIO's validation formulas", () => {
  it("are decided wherever they can be read", () => {
    const readable = readSharedLines<{ "premises-FOL": string[]; "conclusion-FOL": string }>(
      "native/folio-validation-first100.jsonl",
    )
      .map((row) => ({ premises: row["premises-FOL"], claim: row["conclusion-FOL"] }))
      .filter((claim) => !("fault" in readClaim(claim)));
    expect(readable.length).toBe(98);
    expect(readable.filter((claim) => logicChecker.check(claim).relation === "unknown")).toEqual([]);
  });
});
