import type Fraction from "fraction.js";

export type Tree =
  /** `places` counts the digits after the decimal point. */
  | { kind: "number"; value: Fraction; places: number }
  | { kind: "variable"; name: string }
  | { kind: "call"; name: string; args: Tree[] };

export const RELATIONS = ["=", "≠", "<", "≤", ">", "≥", "≈", "≡"] as const;
export type Relation = (typeof RELATIONS)[number];

/** Two neighbouring sides of a chain. */
export interface Link {
  left: Tree;
  relation: Relation;
  right: Tree;
  modulus?: Tree;
  text: string;
}

/** An expression has one side and no links. */
export interface Statement {
  sides: Tree[];
  links: Link[];
}

export const call = (name: string, ...args: Tree[]): Tree => ({ kind: "call", name, args });

export const isCall = (tree: Tree, ...names: string[]): boolean => tree.kind === "call" && names.includes(tree.name);

export const nodesOf = (tree: Tree): Tree[] => (tree.kind === "call" ? [tree, ...tree.args.flatMap(nodesOf)] : [tree]);

export function variablesOf(trees: readonly Tree[]): string[] {
  return [...new Set(trees.flatMap(nodesOf).flatMap((node) => (node.kind === "variable" ? [node.name] : [])))].sort();
}

export const treesOf = ({ left, right, modulus }: Link): Tree[] => (modulus ? [left, right, modulus] : [left, right]);
