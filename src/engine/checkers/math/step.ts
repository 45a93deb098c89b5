import { invalid, valid, type Work } from "../../core/checker.ts";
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
  const alone = links.map((link) => orUndecided(() => decideIdentity(work, link)));
  const isArithmetic = (link: Link): boolean => variablesOf(treesOf(link)).length === 0;
  const settled = links.map((link, place) =>
    isArithmetic(link) || alone[place]?.verdict === "valid" ? alone[place] : undefined,
  );
  const known = settled.filter((result) => result !== undefined);
  if (known.length === links.length || known.some(({ verdict }) => verdict === "invalid")) return allOf(known);

  const solved = solve(
    work,
    given.filter((link) => !isArithmetic(link)),
  );
  if (solved.conflict)
    return undecided(`The equations that this step depends on contradict each other. ${solved.conflict}`);
  const result = allOf(
    links.map((link, place) => settled[place] ?? orUndecided(() => follows(work, link, given, solved))),
  );
  if (result.verdict !== "unknown") return result;
  const together = attempt(() =>
    solve(
      work,
      [...given, ...links].filter((link) => !isArithmetic(link)),
    ),
  );
  if (together instanceof CannotTell || !together.conflict) return result;
  return exactly(invalid(`It cannot hold with the equations it depends on. ${together.conflict}`));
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
