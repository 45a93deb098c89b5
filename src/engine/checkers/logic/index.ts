import { z } from "zod";
import { type Checker, type CheckResult, invalid, unknown, valid } from "../../domain/checker.ts";
import { equatedPredicate, type Formula, not } from "./formula.ts";
import { parseFormula } from "./parse.ts";
import { satisfiable } from "./satisfy.ts";

export const RELATIONS = ["entailed", "contradicted", "independent", "inconsistent", "unknown"] as const;
export type Relation = (typeof RELATIONS)[number];

export interface LogicClaim {
  premises: string[];
  claim: string;
}

export interface LogicResult extends CheckResult {
  relation: Relation;
}

const MAX_PREMISES = 500;
const MAX_TOTAL_LENGTH = 30_000;

const FINDINGS: Record<Relation, CheckResult> = {
  entailed: valid("The premises are consistent and entail the claim."),
  contradicted: invalid("The premises entail the opposite of the claim."),
  independent: invalid("The premises allow the claim to be true and allow it to be false."),
  inconsistent: unknown("The premises are inconsistent: they contradict each other, so they settle no claim."),
  unknown: unknown("The search ran out of steps before it settled the claim."),
};

export const logicChecker: Checker<LogicClaim, LogicResult> = {
  claim: z.strictObject({ premises: z.array(z.string()).max(MAX_PREMISES), claim: z.string() }),
  check: (claim) => {
    const read = readClaim(claim);
    return "fault" in read ? { ...unknown(read.fault), relation: "unknown" } : relate(read.premises, read.claim);
  },
};

/** The formulas, or which of them cannot be read and where. */
export function readClaim(
  { premises, claim }: LogicClaim,
  claimName = "The claim",
): { premises: Formula[]; claim: Formula } | { fault: string } {
  const texts = [...premises, claim];
  if (premises.length > MAX_PREMISES || texts.reduce((sum, text) => sum + text.length, 0) > MAX_TOTAL_LENGTH) {
    return { fault: `The checker takes at most ${MAX_PREMISES} premises and ${MAX_TOTAL_LENGTH} characters.` };
  }
  const formulas: Formula[] = [];
  for (const [index, text] of texts.entries()) {
    const parsed = parseFormula(text);
    const name = index < premises.length ? `Premise ${index + 1}` : claimName;
    if ("fault" in parsed) return { fault: `${name} cannot be read ${parsed.fault}` };
    formulas.push(parsed.formula);
  }
  const equated = equatedPredicate(formulas);
  if (equated)
    return {
      fault: `${equated} stands both as a formula and beside = or ≠, which compare things. Write ↔ or ⊕ between formulas.`,
    };
  return { premises: formulas.slice(0, -1), claim: formulas.at(-1) as Formula };
}

/** Null where the premises cannot be read, or the search ran out of steps. */
export function consistencyOf(premises: string[]): boolean | null {
  const read = readClaim({ premises, claim: "⊤" });
  return "fault" in read ? null : satisfiable(read.premises);
}

export function relate(premises: readonly Formula[], claim: Formula): LogicResult {
  const found = (relation: Relation): LogicResult => ({ ...FINDINGS[relation], relation });
  const canFail = satisfiable([...premises, not(claim)]);
  const canHold = satisfiable([...premises, claim]);
  if (canFail && canHold) return found("independent");
  if (canFail === false && canHold === false) return found("inconsistent");
  const isConsistent = canFail || canHold || satisfiable(premises);
  if (isConsistent === false) return found("inconsistent");
  if (isConsistent && canFail === false) return found("entailed");
  if (isConsistent && canHold === false) return found("contradicted");
  return canFail ? { ...invalid("The premises allow the claim to be false."), relation: "unknown" } : found("unknown");
}
