import { type Case, type Fact, inWords, opposite, writeFormulas } from "../../generators/logic-problems.ts";
import { candidatesWanted, linesOf } from "../prompt.ts";
import type { Domain, Player, Report, Turn } from "./domain.ts";

const OPEN = "The premises leave the conclusion open.";

export const logic: Domain = (turn) => {
  const given = readCase(turn.inputs.problem ?? "");
  if (!given) return null;
  const accepted = linesOf(turn.inputs.accepted_steps).map((line) => {
    const [, id = "", claim = ""] = /^(\w+): ([^|]*\.)/.exec(line) ?? [];
    return { id, claim };
  });
  const chain = chainOf(given);
  return {
    translate: () => writeFormulas({ ...given, asked: turn.errs() ? opposite(given.asked) : given.asked }),
    propose: () => propose(turn, chain, accepted),
    judge: () => judge(given, chain, turn.inputs.candidate_step ?? ""),
    report: () => report(given, accepted),
    solve: () => {
      // Each slip turns the rest of the chain round.
      const isTurned = chain.filter(() => turn.errs()).length % 2 === 1;
      const answer = answerFrom(given, chain.at(-1) ?? "") ?? "Unknown";
      return { reasoning: chain.join(" "), answer: isTurned ? (answer === "True" ? "False" : "True") : answer };
    },
  };
};

function readCase(text: string): Case | null {
  const worded = text
    .replace(/^∀x \((¬?)(\w+)\(x\) → (¬?)(\w+)\(x\)\)$/gm, "Everyone who is $1$2 is $3$4.")
    .replace(/(¬?)(\w+)\((\w+)\)$/gm, "$3 is $1$2.")
    .replaceAll("¬", "not ");
  const [, rules = "", name, known = "", asked = ""] =
    /^Premises:\n((?:Everyone who is .* is .*\.\n)*)(\w+) is (.*)\.\nConclusion: \2 is (.*)\.$/.exec(worded) ?? [];
  if (!name) return null;
  const fact = (words = ""): Fact => ({ trait: words.replace(/^not /, "").toLowerCase(), holds: !/^not /.test(words) });
  const pairs = [...rules.matchAll(/who is (.*) is (.*)\./g)].map(([, a, b]): [Fact, Fact] => [fact(a), fact(b)]);
  return { name, known: fact(known), rules: pairs, asked: fact(asked) };
}

const sentence = ({ name }: Case, fact: Fact): string => `${name} is ${inWords(fact)}.`;

/** The right steps in order, the last of which answers the problem. */
function chainOf(given: Case): string[] {
  const rules = [...given.rules, ...given.rules.map(([from, to]): [Fact, Fact] => [opposite(to), opposite(from)])];
  const reached = [given.known];
  for (const fact of reached) {
    for (const [from, to] of rules) {
      if (inWords(from) === inWords(fact) && !reached.some(({ trait }) => trait === to.trait)) reached.push(to);
    }
  }
  const claims = reached.map((fact) => sentence(given, fact));
  const last = reached.findIndex(({ trait }) => trait === given.asked.trait);
  return last < 0 ? [...claims.slice(1), OPEN] : claims.slice(Math.min(1, last), last + 1);
}

function propose(turn: Turn, chain: string[], accepted: { id: string; claim: string }[]): string[] {
  const left = chain.filter((claim) => !accepted.some((step) => step.claim === claim));
  return left.slice(0, candidatesWanted(turn.inputs)).map((right, index) => {
    const claim = turn.errs() ? right.replace(/ is (not )?/, (_, not) => (not ? " is " : " is not ")) : right;
    const uses = index > 0 ? `c${index}` : (accepted.at(-1)?.id ?? "none");
    return `c${index + 1}: ${claim} | uses: ${uses} | why: it follows the rules one further`;
  });
}

function judge(given: Case, chain: string[], candidate: string): ReturnType<Player["judge"]> {
  const [, translation] = candidate.split("| translation: ");
  const squeeze = (text: string): string => text.replace(/[\s;]/g, "");
  return translation === undefined
    ? { valid: chain.some((claim) => candidate.startsWith(claim)), reason: "I followed the rules." }
    : { valid: squeeze(translation) === squeeze(writeFormulas(given)), reason: "I compared each formula." };
}

function answerFrom(given: Case, claim: string): string | undefined {
  if (claim === OPEN) return "Unknown";
  if (claim === sentence(given, given.asked)) return "True";
  return claim === sentence(given, opposite(given.asked)) ? "False" : undefined;
}

function report(given: Case, accepted: { id: string; claim: string }[]): Report {
  for (const { id, claim } of accepted) {
    const answer = answerFrom(given, claim);
    if (answer) return { explanation: `${id} settles it.`, status: "answered", answer, used_steps: id };
  }
  return { explanation: "No step settles it.", status: "missing", missing: `Whether ${sentence(given, given.asked)}` };
}
