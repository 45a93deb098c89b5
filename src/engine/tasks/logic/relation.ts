import { type LogicClaim, type LogicResult, logicChecker, readClaim, relate } from "../../checkers/logic/index.ts";
import { unknown } from "../../domain/checker.ts";
import { distinctnessFacts, numberFacts, properNames } from "./background.ts";
import { lossIn } from "./losses.ts";
import type { LogicProblem } from "./problem.ts";

export interface Relation extends LogicResult {
  /** The formulas leave the claim open, but the words that they came from may not. */
  isLossy?: true;
}

/**
 * How a problem's premises bear on a claim. A caller's formulas mean what they say and no more. A translation also gets
 * what words take for granted: distinct names are distinct things, and numbers compare as numbers.
 */
export function relationIn(problem: LogicProblem, claim: LogicClaim): Relation {
  const plain = logicChecker.check(claim);
  const isOpen = plain.relation === "independent" || plain.relation === "unknown";
  const formulas = readClaim(claim);
  if (problem.formulas || !isOpen || "fault" in formulas) return plain;

  const facts = [...numberFacts(formulas), ...distinctnessFacts(properNames(problem.text, formulas), formulas)];
  const found = facts.length === 0 ? plain : relate([...formulas.premises, ...facts], formulas.claim);
  if (found.relation === "entailed" || found.relation === "contradicted") return found;
  if (found.relation === "unknown") return { ...unknown(found.reason), relation: "unknown" };
  const loss =
    found.relation === "inconsistent"
      ? "it makes two names one thing, or goes against the order of numbers"
      : lossIn(problem.text, formulas);
  if (loss === null) return found;
  return { ...unknown(`It leaves the conclusion open, but ${loss}.`), relation: "unknown", isLossy: true };
}
