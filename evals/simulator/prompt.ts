export interface Message {
  role: string;
  content: string;
}

/** What can be told from the text of a prompt. */
export interface Prompt {
  /** The wire keys of the fields that it asks for. */
  outputs: string[];
  asJson: boolean;
  /** It names no fields, and leaves the style of the reply to the model. */
  isPlain: boolean;
  /** The real query's input fields, by wire key. */
  inputs: Record<string, string>;
}

const QUERY_MARK = "REAL USER QUERY:";
const INPUT = /^([A-Z][a-z ]*): (?:<(\w+)>\n([\s\S]*?)\n<\/\2>|(.*))/gm;

const TAGGED = /^<(\w+)>\n([\s\S]*?)\n<\/\1>$/gm;
/** A plain prompt is known by how it asks for the reply. */
const PLAIN_ROLES: [RegExp, string[]][] = [
  [/`Verdict: correct`/, ["reason", "grade"]],
  [/variable named answer/, ["program"]],
  [/translation alone/, ["translation"]],
  [/`Answer: `|under "answer"/, ["reasoning", "answer"]],
];

export function readPrompt(messages: readonly Message[]): Prompt {
  const system = messages.find(({ role }) => role === "system")?.content ?? "";
  const outputs = /<output_fields>([\s\S]*?)<\/output_fields>/.exec(system)?.[1] ?? "";
  const last = messages.findLast(({ role }) => role === "user")?.content ?? "";
  const query = last.slice(Math.max(0, last.indexOf(QUERY_MARK)));
  const plain = outputs === "" ? PLAIN_ROLES.find(([rule]) => rule.test(system))?.[1] : undefined;
  if (plain)
    return { outputs: plain, asJson: system.includes("Reply in JSON"), isPlain: true, inputs: readInputs(last) };
  return {
    isPlain: false,
    outputs: [...outputs.matchAll(/\(wire key: `(\w+)`\)/g)].map(([, key = ""]) => key),
    asJson: outputs.includes("JSON shape"),
    inputs: readInputs(query),
  };
}

export function readInputs(text: string): Prompt["inputs"] {
  if (!/^Problem: /m.test(text.split("<problem>", 1)[0] ?? "") && text.includes("<problem>")) {
    return Object.fromEntries([...text.matchAll(TAGGED)].map(([, name, value]) => [name, value]));
  }
  return Object.fromEntries(
    [...text.matchAll(INPUT)].map(([, label = "", , fenced, plain = ""]) => [
      label.toLowerCase().replaceAll(" ", "_"),
      fenced ?? plain,
    ]),
  );
}

export function linesOf(field = ""): string[] {
  return field.split("\n").filter((line) => line !== "");
}

/** How many candidates the Proposer is asked for. */
export function candidatesWanted({ assignment = "" }: Prompt["inputs"]): number {
  return Number(/(\d+) (?:\w+ )?(?:steps?|moves?)\b/.exec(assignment)?.[1] ?? 1);
}
