import { readNumber } from "./tokens.ts";
import { call, isCall, type Link, nodesOf, type Tree, treesOf } from "./tree.ts";

type Call = Extract<Tree, { kind: "call" }>;

/** Another thing that a writer may mean. A claim that could hold when read so is never called false. */
interface Reading {
  doubt: string;
  /** Whether only a step, where letters may name new unknowns, can be read so. */
  stepsOnly?: boolean;
  reread(link: Link): Link;
}

function rewriting(change: (node: Call) => Tree | false | undefined): (link: Link) => Link {
  const rewrite = (tree: Tree): Tree => {
    if (tree.kind !== "call") return tree;
    const args = tree.args.map(rewrite);
    const node = args.every((arg, place) => arg === tree.args[place]) ? tree : { ...tree, args };
    return change(node) || node;
  };
  return (link) => ({ ...link, left: rewrite(link.left), right: rewrite(link.right) });
}

const mentions = (tree: Tree, ...names: string[]): boolean => nodesOf(tree).some((node) => isCall(node, ...names));
const logTo = (base: Tree): Reading["reread"] =>
  rewriting(({ name, args }) => name === "log" && args.length === 1 && call(name, ...args, base));
const withoutSign = (sign: string): Reading["reread"] => rewriting(({ name, args }) => name === sign && args[0]);

function inDegrees({ name, args }: Call): Tree | undefined {
  const [angle] = args;
  if (/^a(sin|cos|tan)$/.test(name)) return call("frac", call(name, ...args), call("degrees", readNumber("1")));
  if (!angle || !/^(sin|cos|tan|cot|sec|csc)$/.test(name) || mentions(angle, "degrees", "pi")) return undefined;
  return call(name, call("degrees", angle));
}

function asCongruence(link: Link): Link {
  const [right, modulus] =
    link.relation === "=" && link.right.kind === "call" && link.right.name === "mod" ? link.right.args : [];
  return right && modulus ? { ...link, relation: "≡", right, modulus } : link;
}

function asNotEqual(link: Link): Link {
  const [left] =
    link.text.includes("!=") && link.left.kind === "call" && link.left.name === "factorial" ? link.left.args : [];
  return left ? { ...link, relation: "≠", left } : link;
}

export const constantsAsUnknowns = rewriting(
  ({ name }) => (name === "e" || name === "i") && { kind: "variable", name: `${name}_` },
);

/** Whether a link has a constant's letter as its only unknown, as `2e + 3 = 7` has. */
export function definesConstant(link: Link): boolean {
  const nodes = treesOf(link).flatMap(nodesOf);
  const linear = nodes.every((node) => node.kind === "number" || isCall(node, "e", "i", "add", "negate", "multiply"));
  return (
    linear &&
    mentions(link.left, "e", "i") &&
    !mentions(link.right, "e", "i") &&
    link.relation === "=" &&
    link.right.kind === "number" &&
    nodes.filter((node) => isCall(node, "e", "i")).length === 1
  );
}

const READINGS: Reading[] = [
  { doubt: "log may have another base than 10", reread: logTo(call("e")) },
  { doubt: "log may have another base than 10", reread: logTo(readNumber("2")) },
  {
    doubt: "the base of log may come first",
    reread: rewriting(({ name, args }) => name === "log" && args.length === 2 && call(name, ...[...args].reverse())),
  },
  { doubt: "an angle may be meant in degrees", reread: rewriting(inDegrees) },
  { doubt: "the degree sign may be only a unit", reread: withoutSign("degrees") },
  { doubt: "the percent sign may be only a unit", reread: withoutSign("percent") },
  { doubt: "it may be meant as a congruence", reread: asCongruence },
  { doubt: "!= may mean ≠", reread: asNotEqual },
  {
    doubt: "e or i may name an unknown",
    stepsOnly: true,
    reread: constantsAsUnknowns,
  },
];

/** The other ways to read some links, each with the doubt that it raises. */
export function otherReadings(links: Link[], isStep: boolean): { doubt: string; links: Link[] }[] {
  const trees = links.flatMap(treesOf);
  return READINGS.filter(({ stepsOnly }) => isStep || !stepsOnly)
    .map(({ doubt, reread }) => ({ doubt, links: links.map(reread) }))
    .filter((reading) => reading.links.flatMap(treesOf).some((tree, place) => tree !== trees[place]));
}
