import type { Random } from "../../src/lib/random.ts";
import { type GeneratedProblem, type GeneratorOptions, generate, type Level } from "./generator.ts";

/** Having a trait, or lacking it. */
export interface Fact {
  trait: string;
  holds: boolean;
}

/** Each rule says that whoever has its first fact has its second. */
export interface Case {
  name: string;
  known: Fact;
  rules: [Fact, Fact][];
  asked: Fact;
}

const LINKS: Record<Level, [number, number]> = { easy: [1, 2], medium: [3, 4], hard: [5, 7] };
const NAMES = ["Ada", "Bram", "Chidi", "Dara", "Emil", "Farah", "Goro", "Hana"];
const TRAITS = "bold calm eager fair gentle happy kind loud merry neat proud quick rich shy tall wise".split(" ");

export const opposite = ({ trait, holds }: Fact): Fact => ({ trait, holds: !holds });
export const inWords = ({ trait, holds }: Fact): string => (holds ? trait : `not ${trait}`);

function writeWords({ name, known, rules, asked }: Case): string {
  const sentences = rules.map(([from, to]) => `Everyone who is ${inWords(from)} is ${inWords(to)}.`);
  return layOut([...sentences, `${name} is ${inWords(known)}.`], `${name} is ${inWords(asked)}.`);
}

export function writeFormulas({ name, known, rules, asked }: Case): string {
  const atom = ({ trait, holds }: Fact, subject = name.toLowerCase()): string =>
    `${holds ? "" : "¬"}${trait.replace(/^./, (letter) => letter.toUpperCase())}(${subject})`;
  return layOut([...rules.map(([from, to]) => `∀x (${atom(from, "x")} → ${atom(to, "x")})`), atom(known)], atom(asked));
}

function layOut(premises: string[], conclusion: string): string {
  return `Premises:\n${premises.join("\n")}\nConclusion: ${conclusion}`;
}

/** A chain of rules leads from one fact to the trait asked about. The longer the chain, the harder. */
export function logicProblems(options: GeneratorOptions): GeneratedProblem[] {
  return generate(options, (random, level) => draw(random, level, writeWords));
}

/** The same problems as `logicProblems` gives for the seed, as formulas. */
export function logicFormulaProblems(options: GeneratorOptions): GeneratedProblem[] {
  return generate(options, (random, level) => draw(random, level, writeFormulas));
}

function draw(random: Random, level: Level, write: (drawn: Case) => string): Omit<GeneratedProblem, "level"> {
  const links = random.int(...LINKS[level]);
  const facts = random.shuffled(TRAITS).map((trait) => ({ trait, holds: random.chance(0.7) }));
  const at = (index: number): Fact => facts[index] as Fact;
  const expected = random.pick(["True", "False", "Unknown"]);
  // One rule that points backwards breaks the chain.
  const reversed = expected === "Unknown" ? random.int(0, links - 1) : -1;
  const rules = Array.from({ length: links }, (_, link): [Fact, Fact] => {
    const [from, to] = link === reversed ? [at(link + 1), at(link)] : [at(link), at(link + 1)];
    return level !== "easy" && random.chance(0.3) ? [opposite(to), opposite(from)] : [from, to];
  });
  for (let spare = 1; spare < links; spare += 2) rules.push([at(links + spare), at(random.int(0, links))]);
  const asked = expected === "False" ? opposite(at(links)) : at(links);
  return { problem: write({ name: random.pick(NAMES), known: at(0), rules: random.shuffled(rules), asked }), expected };
}
