import { isJsonObject, tryParseJson } from "../../src/lib/json.ts";
import { Random } from "../../src/lib/random.ts";
import type { ChangeSign } from "../generators/word-problems.ts";
import type { Domain, Player, Turn } from "./domains/domain.ts";
import { math } from "./domains/math.ts";
import { wordProblem } from "./domains/word-problem.ts";
import { linesOf, type Message, type Prompt, readInputs } from "./prompt.ts";

/** What a prompt does to the simulator's mistakes. */
export interface Quality {
  /** An error rate, as the demos change it. */
  scale(rate: number): number;
  /** Whether it has its weakness in this operation. */
  isWeakAt(operation: ChangeSign | undefined): boolean;
}

interface Demo {
  inputs: Prompt["inputs"];
  reply: string;
}

/** Their problems have one right step at each point, so a demo can be judged by working it through. */
const DOMAINS: Domain[] = [wordProblem, math];
const WEAKNESS: ChangeSign = "*";
const MENDS_WEAKNESS = /\bmultipl/i;
const LEFT_BY_SOUND_DEMO = 0.7;
const MOST_SOUND_DEMOS = 4;
const ADDED_BY_WRONG_DEMO = 0.15;

export const PROMPT_IGNORED: Quality = { scale: (rate) => rate, isWeakAt: (operation) => operation === WEAKNESS };

export function qualityOf(messages: readonly Message[], { inputs, outputs }: Prompt): Quality {
  const system = messages.find(({ role }) => role === "system")?.content ?? "";
  const isMended = MENDS_WEAKNESS.test(/<task_definition>([\s\S]*?)<\/task_definition>/.exec(system)?.[1] ?? system);
  // A demo is relevant if its problem is of the same domain as the real one.
  const domain = DOMAINS.find((each) => each(faultless(inputs)));
  const verdicts = domain ? demosIn(messages).map((demo) => isSound(domain, demo, outputs)) : [];
  const sound = Math.min(verdicts.filter((verdict) => verdict === true).length, MOST_SOUND_DEMOS);
  const wrong = verdicts.filter((verdict) => verdict === false).length;
  return {
    scale: (rate) => rate * LEFT_BY_SOUND_DEMO ** sound + wrong * ADDED_BY_WRONG_DEMO,
    isWeakAt: (operation) => operation === WEAKNESS && !isMended,
  };
}

/** A demo that is given twice counts once. */
function demosIn(messages: readonly Message[]): Demo[] {
  const demos = new Map<string, Demo>();
  for (const [index, { role, content: reply }] of messages.entries()) {
    const asked = messages[index - 1]?.content ?? "";
    if (role === "assistant") demos.set(asked + reply, { inputs: readInputs(asked), reply });
  }
  return [...demos.values()];
}

function faultless(inputs: Prompt["inputs"]): Turn {
  return { inputs, random: new Random(), errs: () => false };
}

/** Null for a demo of another domain, or of a role whose demos change nothing. */
function isSound(domain: Domain, { inputs, reply }: Demo, outputs: string[]): boolean | null {
  const playerWith = (more: Prompt["inputs"]): Player | null => domain(faultless({ ...inputs, ...more }));
  const player = playerWith({});
  if (!player) return null;
  if (outputs.includes("verdict")) return player.judge().valid === (fieldOf(reply, "verdict") === "valid");
  if (outputs.includes("proposed_steps")) {
    const steps = linesOf(fieldOf(reply, "proposed_steps")).map((line) => line.replace(/ \| why: .*/, ""));
    return steps.every((step, index) => {
      const accepted_steps = [inputs.accepted_steps ?? "", ...steps.slice(0, index)].join("\n");
      return playerWith({ accepted_steps, candidate_step: step.replace(/^\w+: /, "") })?.judge().valid;
    });
  }
  if (!outputs.includes("answer") || outputs.includes("status")) return null;
  return fieldOf(reply, "answer") === playerWith({ accepted_steps: "" })?.solve().answer;
}

/** A reply's last field. */
function fieldOf(reply: string, key: string): string {
  const json = tryParseJson(reply);
  if (isJsonObject(json)) return [json[key] ?? ""].flat().join("\n");
  return new RegExp(`^${key.replace("_", " ")}: ([\\s\\S]*)`, "im").exec(reply)?.[1]?.trim() ?? "";
}
