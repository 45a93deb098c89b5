import { isCall, nodesOf, type Tree } from "./tree.ts";

const unsigned = (tree: Tree): Tree =>
  tree.kind === "call" && tree.name === "negate" && tree.args[0] ? unsigned(tree.args[0]) : tree;

/** Whether a product, given as its factors and its text, ends in a percentage or a fraction that nothing divides by. */
export function endsInShare(factors: readonly Tree[], text: string): boolean {
  const ending = text.trimEnd().slice(-40);
  const [before, last] = [factors.at(-2), factors.at(-1)].map((factor) => factor && unsigned(factor));
  if (/\d\/\d+$/.test(ending)) return before?.kind === "number";
  return (
    /(?:[%}]|(?:%|\d\/\d+)\))$/.test(ending) && last !== undefined && isCall(last, "percent", "frac", "add", "multiply")
  );
}

/** Whether a base is made of numbers that each have a whole root of this degree. */
export function isPerfectPower(base: Tree, degree: number): boolean {
  const hasRoot = (whole: bigint): boolean => Math.round(Number(whole) ** (1 / degree)) ** degree === Number(whole);
  return nodesOf(base).every((node) =>
    node.kind === "number"
      ? hasRoot(node.value.n) && hasRoot(node.value.d)
      : isCall(node, "negate", "multiply", "invert", "frac"),
  );
}

export function isPowerOfTen(tree: Tree | undefined): boolean {
  const [base] = tree?.kind === "call" && tree.name === "pow" ? tree.args : [];
  return base?.kind === "number" && base.value.equals(10);
}

/**
 * Square brackets also mean the floor. They are plain brackets where there is a reason for them: round ones inside,
 * or a sum that is worked on as a whole. A quotient gives no reason, since that is what a floor is mostly taken of.
 */
export function mayBeFloor(inner: Tree, place: { isNested: boolean; standsAlone: boolean }): boolean {
  if (isCall(inner, "add")) return place.standsAlone && !place.isNested;
  const isProduct =
    inner.kind === "call" && inner.name === "multiply" && !inner.args.some((factor) => isCall(factor, "invert"));
  return !(place.isNested && (isProduct || isCall(inner, "pow", "negate")));
}
