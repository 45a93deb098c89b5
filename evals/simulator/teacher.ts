import { isJsonObject, tryParseJson } from "../../src/engine/core/json.ts";
import { CHANGES, type ChangeSign } from "../generators/word-problems.ts";
import type { Message } from "./prompt.ts";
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

/**
 * Plays GEPA's teacher, which first sums up the feedback and then rewrites an instruction. It does not know the
 * simulator's weakness: it names the operations that its prompt shows going wrong. Null for any other prompt.
 */
export function teach(messages: readonly Message[], outputs: string[]): Written | null {
  const sumsUp = outputs.includes("feedbackSummary");
  if (!sumsUp && !outputs.includes("newValue")) return null;
  const prompt = messages.find(({ role }) => role === "user")?.content ?? "";
  const faults = faultsShownIn(prompt).map((sign) => NAMES[sign]);
  if (sumsUp) {
    const summary = faults.length > 0 ? `It goes wrong in ${faults.join(" and ")}.` : "No fault shows.";
    return { text: `Feedback Summary: ${summary}` };
  }
  const current = CURRENT_VALUE.exec(prompt)?.[1] ?? "";
  const summary = /^Feedback Summary: (.*)/m.exec(prompt)?.[1] ?? "";
  const advice = Object.values(NAMES)
    .filter((name) => (faults.includes(name) || summary.includes(name)) && !current.includes(name))
    .map((name) => `Work each ${name} out twice.`);
  return { text: `New Value: ${[current, ...advice].join(" ")}` };
}

/** The operations of its false equations; or else the one that best tells failed examples from the others. */
function faultsShownIn(prompt: string): ChangeSign[] {
  const slips = [...prompt.matchAll(EQUATION)]
    .filter(([, a, sign, b, result]) => CHANGES[sign as ChangeSign].apply(Number(a), Number(b)) !== Number(result))
    .map(([, , sign]) => sign);
  if (slips.length > 0) return SIGNS.filter((sign) => slips.includes(sign));

  const examples = tryParseJson(/^Minibatch: (\[[\s\S]*?\n\])/m.exec(prompt)?.[1] ?? "");
  const rows = Array.isArray(examples) ? examples.filter(isJsonObject) : [];
  const blame = (sign: ChangeSign): number =>
    rows
      .filter(({ input }) => callsFor(JSON.stringify(input ?? ""), sign))
      .reduce((sum, { score }) => sum + (Number(score) < 0.5 ? 1 : -1), 0);
  return SIGNS.filter((sign) => blame(sign) > 0)
    .sort((a, b) => blame(b) - blame(a))
    .slice(0, 1);
}

function callsFor(problem: string, sign: ChangeSign): boolean {
  const shape = problem.replace(/\d+/g, "#");
  return shape.includes(` ${sign} #`) || shape.includes(CHANGES[sign].words);
}
