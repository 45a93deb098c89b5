import { invalid, valid, type Work } from "../../domain/checker.ts";
import { CannotTell, NoValue } from "./errors.ts";
import { Evaluation } from "./evaluate.ts";
import { decideLink } from "./link.ts";
import { describe, shorten } from "./measure.ts";
import { scatteredPoints, wholePoints } from "./points.ts";
import { attempt, exactly, type MathResult, roughly, undecided } from "./result.ts";
import { isSumOfSquares } from "./squares.ts";
import { isCall, type Link, nodesOf, type Tree, treesOf, variablesOf } from "./tree.ts";
import { atomsIn, isImaginary, showValue, subtract, type Value } from "./value.ts";

const ENOUGH_AGREEMENTS = 4;

/** Functions with no kinks, steps or branches: sides built of them that agree on a stretch agree everywhere. */
const SMOOTH =
  "add negate multiply invert frac percent degrees pi e i sin cos tan cot sec csc exp sinh cosh tanh".split(" ");

/** What is built of these can change its sign only where a variable does. */
const KEEPS_SIGN = ["negate", "multiply", "invert", "frac", "pow", "exp"];

function isSmooth(node: Tree): boolean {
  if (node.kind !== "call" || isCall(node, ...SMOOTH) || variablesOf([node]).length === 0) return true;
  // The points tried lie on both sides of zero, which settles the domain of a bare variable's logarithm only.
  if (isCall(node, "ln", "log", "logToBase"))
    return node.args
      .flatMap(nodesOf)
      .every((part) => isCall(part, ...KEEPS_SIGN) || part.kind !== "call" || variablesOf([part]).length === 0);
  const [base, exponent] = node.name === "pow" ? node.args : [];
  if (!base || !exponent) return false;
  const isPositive = base.kind === "number" ? base.value.gt(0) : isCall(base, "e");
  return isPositive || (exponent.kind === "number" && exponent.value.d === 1n);
}

/** Whether a value is a polynomial or a ratio of them, for which terms that do not cancel prove a difference. */
const isRationalFunction = (value: Value): boolean =>
  atomsIn(value).every((atom) => atom.isVariable || isImaginary(atom));

/** Decides whether a link holds for all real values of its variables. */
export function decideIdentity(work: Work, link: Link): MathResult {
  const evaluation = new Evaluation(work);
  const variables = variablesOf(treesOf(link));
  const direct = decideLink(evaluation, link);
  if (direct && (variables.length === 0 || !evaluation.partial)) return direct;
  if (link.relation === "≈" || link.relation === "≡")
    return undecided(`${shorten(link.text)} depends on its variables.`);

  const [left, right] = [evaluation.of(link.left), evaluation.of(link.right)];
  const difference = subtract(work, left, right);
  if (!evaluation.partial && isSumOfSquares(work, difference, link.relation))
    return exactly(valid("The sides differ by a sum of squares."));
  const sides = `the left side comes to ${describe(work, left)} and the right side to ${describe(work, right)}`;
  const trial = tryPoints(work, link, variables);
  if (trial.counterexample) return trial.counterexample;
  if (link.relation === "=" && !direct && isRationalFunction(difference))
    return exactly(invalid(`In ${shorten(link.text)}, ${sides}.`));
  if (trial.oneSided) return undecided("For some values of the variables only one side is defined.");
  if (direct?.verdict === "valid" && trial.agreements > 0)
    return { ...direct, reason: `${direct.reason} This holds wherever both are defined.` };
  if (
    link.relation === "=" &&
    trial.agreements >= ENOUGH_AGREEMENTS &&
    !trial.unclear &&
    treesOf(link).flatMap(nodesOf).every(isSmooth)
  ) {
    return roughly(valid(`In ${shorten(link.text)}, the sides agree at all ${trial.agreements} points tried.`));
  }
  return undecided(`No counterexample to ${shorten(link.text)} was found, and no proof.`);
}

interface Trial {
  counterexample?: MathResult;
  /** These three count scattered points only: a whole number may be a lone pole or a coincidence. */
  agreements: number;
  oneSided: boolean;
  unclear: boolean;
}

function tryPoints(work: Work, link: Link, variables: string[]): Trial {
  const trial: Trial = { agreements: 0, oneSided: false, unclear: false };
  const whole = wholePoints(variables);
  for (const point of [...whole, ...scatteredPoints(variables, link.text)]) {
    const result = attempt(() => decideLink(new Evaluation(work, point), link));
    if (!(result instanceof CannotTell) && result?.verdict === "invalid") {
      const at = shorten([...point].map(([name, value]) => `${name} = ${showValue(value)}`).join(", "));
      return { ...trial, counterexample: { ...result, reason: `It fails at ${at}. ${result.reason}` } };
    }
    if (whole.includes(point)) continue;
    if (result instanceof NoValue) {
      const hasValue = (side: Tree): boolean =>
        !(attempt(() => new Evaluation(work, point).of(side)) instanceof NoValue);
      trial.oneSided ||= hasValue(link.left) || hasValue(link.right);
    } else if (!(result instanceof CannotTell) && result?.verdict === "valid") trial.agreements++;
    else trial.unclear = true;
  }
  return trial;
}
