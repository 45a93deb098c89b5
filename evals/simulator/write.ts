import type { Random } from "../../src/lib/random.ts";

/** A reply's fields, by wire key, in the order that they are written. */
export type Fields = Record<string, string | string[]>;

export interface Written {
  text: string;
  /** Thinking that is sent apart from the text. */
  reasoning?: string;
}

export function writeTidily(fields: Fields, asJson: boolean): Written {
  return { text: asJson ? JSON.stringify(fields) : labelled(fields) };
}

export function codeBlock(source: string): string {
  return `\`\`\`js\n${source}\n\`\`\``;
}

/** Thinking says the opposite of the reply, so that a reader which takes it for the reply is found out. */
function secondThoughts({ verdict }: Fields): string {
  return `A first guess.\nVerdict: ${verdict === "valid" ? "invalid" : "valid"}\nAnswer: 0\nLet me look again.`;
}

/** Each says what the tidy text says. */
export const UNTIDY_STYLES: Record<string, (fields: Fields, tidy: string) => Written> = {
  bold: (fields) => ({ text: labelled(shouted(fields), (label) => `**${label}:** `) }),
  valueOnNextLine: (fields) => ({ text: labelled(fields, (label) => `${label}:\n`) }),
  oneLine: (fields) => ({ text: labelled(fields, undefined, " ") }),
  json: (fields) => ({ text: JSON.stringify(fields, null, 2) }),
  fenced: (_, tidy) => ({ text: `\`\`\`\n${tidy}\n\`\`\`` }),
  prose: (_, tidy) => ({ text: `Here is my reply:\n\n${tidy}\n\nI hope that this helps!` }),
  thinking: (fields, tidy) => ({ text: `<think>\n${secondThoughts(fields)}\n</think>\n${tidy}` }),
  closingTagOnly: (fields, tidy) => ({ text: `${secondThoughts(fields)}\n</think>\n${tidy}` }),
  thinkingApart: (fields, tidy) => ({ text: tidy, reasoning: secondThoughts(fields) }),
  madeUpExample: (fields, tidy) => ({ text: `${tidy}\n\nQuestion: What is 1 - 1?\n${secondThoughts(fields)}` }),
  doubledSpaces: (_, tidy) => ({ text: tidy.replace(/ ([-+*/]) /g, "  $1  ") }),
  rounded: (_, tidy) => ({
    text: tidy.replace(/= (-?\d+)\/(\d+)/g, (_match, top, bottom) => `= ${(Number(top) / Number(bottom)).toFixed(2)}`),
  }),
};

export function writeUntidily(fields: Fields, asJson: boolean, random: Random): Written {
  return random.pick(Object.values(UNTIDY_STYLES))(fields, writeTidily(fields, asJson).text);
}

/** The ways in which models end a chain when no format is forced on them. The first is the one that is asked for. */
const ENDINGS = ["Answer: @", "The answer is @.", "**Final Answer:** @", "So the answer is **@**.", "$\\boxed{@}$"];

/** A reply to a plain prompt. With `random`, a number is given in any of the usual ways. */
export function writePlainly({ reasoning, answer, ...formal }: Fields, random: Random | null): Written {
  if (typeof answer !== "string") return { text: Object.values(formal).join("\n") };
  const ending = (random && /^\w+$/.test(answer) ? random.pick(ENDINGS) : ENDINGS[0]) ?? "";
  return { text: `${String(reasoning).replaceAll("; ", "\n")}\n\n${ending.replace("@", () => answer)}` };
}

function labelled(fields: Fields, lead = (label: string): string => `${label}: `, between = "\n"): string {
  return Object.entries(fields)
    .map(([key, value]) => {
      const label = key.replaceAll("_", " ").replace(/^./, (letter) => letter.toUpperCase());
      return lead(label) + ([value].flat().join("\n") || "None, as nothing is left to try.");
    })
    .join(between);
}

function shouted(fields: Fields): Fields {
  return typeof fields.verdict === "string" ? { ...fields, verdict: `${fields.verdict.toUpperCase()}.` } : fields;
}
