import { Cursor } from "./cursor.ts";
import { CannotTell } from "./errors.ts";
import { readSum } from "./expression.ts";
import { isKnownCall } from "./functions.ts";
import { normalize } from "./normalize.ts";
import { attempt } from "./result.ts";
import { type Link, nodesOf, RELATIONS, type Relation, type Statement } from "./tree.ts";

const MAX_CHARACTERS = 4000;

/** Reads the links of one chain, or of several about different things, as in `x = 2, y = 3`. */
export function parseLinks(text: string): Link[] {
  const whole = attempt(() => parse(text));
  if (!(whole instanceof CannotTell)) return whole.links;
  if (text.length > MAX_CHARACTERS) throw whole;
  const chains = text.split(/,? and |[,;] /).map((part) => attempt(() => parse(part)));
  const links = chains.map((chain) => (chain instanceof CannotTell ? [] : chain.links));
  // `x = 2, x = -2` lists alternatives, which need not hold together.
  const subjects = new Set(links.map(([first]) => first?.text.split(first.relation)[0]?.trim()));
  if (subjects.has(undefined) || subjects.size < links.length) throw whole;
  return links.flat();
}

/** Reads an expression or a chain of relations. Throws `CannotTell` unless all of the text has one meaning. */
export function parse(text: string): Statement {
  if (text.length > MAX_CHARACTERS) throw new CannotTell(`The text is longer than ${MAX_CHARACTERS} characters.`);
  if (new Set(text.match(/[$€£]/g)).size > 1) throw new CannotTell("Amounts in two currencies cannot be compared.");
  const cursor = new Cursor(normalize(text));
  if (/^[([] ?-?\d+(,\d+)+ ?[)\]]$/.test(cursor.text)) throw new CannotTell("This may be a number or a list.");
  let start = 0;
  let left = readSum(cursor);
  const sides = [left];
  const links: Link[] = [];
  for (let relation = takeRelation(cursor); relation; relation = takeRelation(cursor)) {
    const rightStart = cursor.offset;
    const right = readSum(cursor);
    links.push({ left, relation, right, text: cursor.text.slice(start, cursor.offset).trim() });
    sides.push(right);
    [left, start] = [right, rightStart];
  }
  if (links.length > 0 && cursor.take("(", "mod")) {
    const modulus = readSum(cursor);
    cursor.expect(")");
    for (const link of links) {
      if (link.relation !== "=" && link.relation !== "≡") throw new CannotTell("Only = and ≡ take a modulus.");
      Object.assign(link, { relation: "≡", modulus });
    }
  }
  if (cursor.peek()) throw cursor.unexpected();
  for (const node of sides.flatMap(nodesOf)) {
    if (node.kind === "call" && !isKnownCall(node.name, node.args.length)) {
      throw new CannotTell(`${node.name} has the wrong number of arguments.`);
    }
  }
  return { sides, links: links.map(withTrailingModulus) };
}

function takeRelation(cursor: Cursor): Relation | undefined {
  return RELATIONS.find((relation) => cursor.take(relation));
}

/** `17 ≡ 2 mod 5` is a congruence, though its modulus has no brackets. */
function withTrailingModulus(link: Link): Link {
  if (link.relation !== "≡" || link.modulus) return link;
  const [right, modulus] = link.right.kind === "call" && link.right.name === "mod" ? link.right.args : [];
  if (!right || !modulus) throw new CannotTell("A congruence needs a modulus, as in 17 ≡ 2 (mod 5).");
  return { ...link, right, modulus };
}
