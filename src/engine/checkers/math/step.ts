import { invalid, valid, type Work } from "../../domain/checker.ts";
import { compareLinks } from "./compare.ts";
import { CannotTell } from "./errors.ts";
import { Evaluation } from "./evaluate.ts";
import { decideIdentity } from "./identity.ts";
import { decideLink } from "./link.ts";
import { describe, shorten } from "./measure.ts";
import { allOf, attempt, exactly, type MathResult, orUndecided, undecided } from "./result.ts";
import { reduce, type Solved, solve } from "./system.ts";
import { type Link, treesOf, variablesOf } from "./tree.ts";
import { isZero, subtract } from "./value.ts";

/** Decides whether links follow from the given ones, contradict them, or say something new. */
export function decideStep(work: Work, links: Link[], given: Link[]): MathResult {
  const isArithmetic = (link: Link): boolean => variablesOf(treesOf(link)).length === 0;
  const arithmetic = links.filter(isArithmetic).map((link) => orUndecided(() => decideIdentity(work, link)));
  const algebra = links.filter((link) => !isArithmetic(link));
  if (algebra.length === 0 || arithmetic.some(({ verdict }) => verdict === "invalid")) return allOf(arithmetic);

  const premises = given.filter((link) => !isArithmetic(link));
  const solved = solve(work, premises);
  if (solved.conflict)
    return undecided(`The equations that this step depends on contradict each other. ${solved.conflict}`);
  const decide = (link: Link): MathResult => {
    // This comes first even for an identity: it throws where the givens make a divisor zero.
    const derived = follows(work, link, premises, solved);
    if (derived.verdict !== "unknown") return derived;
    const identity = decideIdentity(work, link);
    return identity.verdict === "valid" ? identity : derived;
  };
  const result = allOf([...algebra.map((link) => orUndecided(() => decide(link))), ...arithmetic]);
  if (result.verdict !== "unknown") return result;
  const together = attempt(() => solve(work, [...premises, ...algebra]));
  if (together instanceof CannotTell || !together.conflict) return result;
  return exactly(invalid(`No values of the unknowns satisfy this step and those it depends on. ${together.conflict}`));
}

function follows(work: Work, link: Link, given: Link[], { bindings, zeros }: Solved): MathResult {
  const evaluation = new Evaluation(work, bindings);
  const decided = decideLink(evaluation, link);
  const open = undecided(
    `${shorten(link.text)} is no identity, and was not shown to follow from the equations it depends on.`,
  );
  if (evaluation.partial) return open;
  if (decided) {
    const used = variablesOf(treesOf(link)).flatMap((name) => {
      const value = bindings.get(name);
      return value ? [`${name} = ${describe(work, value)}`] : [];
    });
    return used.length > 0
      ? { ...decided, reason: `The equations it depends on give ${shorten(used.join(", "))}. ${decided.reason}` }
      : decided;
  }
  if (link.relation !== "=") {
    return given.map((other) => compareLinks(work, other, link)).find(({ verdict }) => verdict === "valid") ?? open;
  }
  const difference = subtract(work, evaluation.of(link.left), evaluation.of(link.right));
  const rest = { ...difference, top: reduce(work, difference.top, zeros) };
  return isZero(rest) ? exactly(valid(`${shorten(link.text)} follows from the equations it depends on.`)) : open;
}
