import { isJsonObject, tryParseJson } from "../../src/lib/json.ts";
import { CHANGES, type ChangeSign } from "../generators/word-problems.ts";
import type { Message, Prompt } from "./prompt.ts";
import type { Written } from "./write.ts";

const NAMES: Record<ChangeSign, string> = {
  "+": "addition",
  "-": "subtraction",
  "*": "multiplication",
  "/": "division",
};
const SIGNS = Object.keys(NAMES) as ChangeSign[];
const EQUATION = /(?<![-+*/] |[\d.])(\d+) ([-+*/]) (\d+) = (\d+)(?![\d/]|\.\d| [-+*/])/g;
const CURRENT_VALUE = /^Current Value: ([\s\S]*?)\n\n(?:Feedback Summary|Previous Validation Error|Minibatch): /m;

interface Example {
  text: string;
  failed: boolean;
}

/**
 * Plays GEPA's teacher, under Cairn's prompt or ax's own two, of which the first sums up the feedback. It does not know
 * the simulator's weakness: it names the operations that its prompt shows going wrong. Null for any other prompt.
 */
export function teach(messages: readonly Message[], { outputs }: Prompt): Written | null {
  const sumsUp = outputs.includes("feedbackSummary");
  if (!sumsUp && !outputs.includes("newValue")) return null;
  const prompt = messages.find(({ role }) => role === "user")?.content ?? "";
  const faults = faultsIn(prompt, minibatchIn(prompt));
  if (sumsUp) return { text: `Feedback Summary: It goes wrong in ${faults.join(" and ") || "no one operation"}.` };
  const summary = /^Feedback Summary: (.*)/m.exec(prompt)?.[1] ?? "";
  const named = Object.values(NAMES).filter((name) => faults.includes(name) || summary.includes(name));
  return { text: `New Value: ${advise(CURRENT_VALUE.exec(prompt)?.[1] ?? "", named)}` };
}

function advise(instruction: string, faults: string[]): string {
  const advice = faults.filter((name) => !instruction.includes(name)).map((name) => `Work each ${name} out twice.`);
  return [instruction, ...advice].join(" ");
}

function minibatchIn(prompt: string): Example[] {
  const rows = tryParseJson(/^Minibatch: (\[[\s\S]*?\n\])/m.exec(prompt)?.[1] ?? "");
  return (Array.isArray(rows) ? rows.filter(isJsonObject) : []).map(({ input, score }) => ({
    text: JSON.stringify(input ?? ""),
    failed: Number(score) < 0.5,
  }));
}

/** The operations of the false equations; or else the one that best tells failed examples from the others. */
function faultsIn(feedback: string, examples: Example[]): string[] {
  const slips = [...feedback.matchAll(EQUATION)]
    .filter(([, a, sign, b, result]) => CHANGES[sign as ChangeSign].apply(Number(a), Number(b)) !== Number(result))
    .map(([, , sign]) => sign);
  const blame = (sign: ChangeSign): number =>
    examples.filter(({ text }) => callsFor(text, sign)).reduce((sum, { failed }) => sum + (failed ? 1 : -1), 0);
  const suspects = SIGNS.filter((sign) => blame(sign) > 0).sort((a, b) => blame(b) - blame(a));
  const faults = slips.length > 0 ? SIGNS.filter((sign) => slips.includes(sign)) : suspects.slice(0, 1);
  return faults.map((sign) => NAMES[sign]);
}

function callsFor(problem: string, sign: ChangeSign): boolean {
  const shape = problem.replace(/\d+/g, "#");
  return shape.includes(` ${sign} #`) || shape.includes(CHANGES[sign].words);
}
