import { CONTEXT_LEAD, PROBLEM_LEAD } from "../../src/engine/domain/caller-context.ts";
import { Random } from "../../src/lib/random.ts";
import type { Player, Turn } from "./domains/domain.ts";
import { grade } from "./grader.ts";
import { type Message, type Prompt, readPrompt } from "./prompt.ts";
import { PROMPT_IGNORED, qualityOf } from "./prompt-quality.ts";
import { type SimulatorSettings, settingsSchema } from "./settings.ts";
import { structuredPlayerFor } from "./structured.ts";
import { teach } from "./teacher.ts";
import { codeBlock, type Fields, type Written, writePlainly, writeTidily, writeUntidily } from "./write.ts";

export interface SimulatedRequest {
  messages: readonly Message[];
  maxTokens?: number | undefined;
}

export interface SimulatedReply {
  text: string;
  reasoning: string | null;
  truncated: boolean;
  inputTokens: number;
  outputTokens: number;
}

const CHARACTERS_PER_TOKEN = 4;

/** Depends on the settings and the request alone, so the order of calls does not matter. */
export function simulateReply(
  { messages, maxTokens }: SimulatedRequest,
  given: SimulatorSettings = {},
): SimulatedReply {
  const settings = settingsSchema.parse(given);
  const prompt = readPrompt(messages);
  const { inputs, outputs, asJson, isPlain } = prompt;
  // It knows its domains' problems and nothing else, so it passes over the caller's context.
  if (inputs.problem?.startsWith(CONTEXT_LEAD)) inputs.problem = inputs.problem.split(PROBLEM_LEAD).at(-1) ?? "";
  const { scale, isWeakAt } = settings.heedsPrompts ? qualityOf(messages, prompt) : PROMPT_IGNORED;
  const random = new Random(settings.seed, ...messages.map(({ content }) => content));
  const ofProblem = new Random(settings.seed, inputs.problem);
  const isWholeAttempt = outputs.includes("program") || (outputs.includes("answer") && !outputs.includes("status"));
  const repeats = isWholeAttempt && ofProblem.chance(settings.sameMistakeRate);
  const luck = repeats ? ofProblem : random;
  let steps = 0;
  const errs: Turn["errs"] = (operation) =>
    luck.chance(
      scale(settings.errorRate + settings.errorGrowth * steps++) + (isWeakAt(operation) ? settings.weaknessRate : 0),
    );
  const usual = structuredPlayerFor({ inputs, random: luck, errs });
  // Under a plain prompt, half the chains slip in their sums, where a checker sees it. Every other mistake is a misreading.
  const isChain = outputs.includes("reasoning");
  const misreading = isPlain && (repeats || !isChain || random.chance(0.5)) ? usual.misread?.(isChain) : undefined;
  const player = { ...usual, ...misreading };
  const isGrader = outputs.includes("grade");
  const write = (fields: Fields): Written => {
    const isUntidy = random.chance(settings.untidyRate);
    if (isPlain && !asJson && !isGrader) return writePlainly(fields, isUntidy ? random : null);
    return isUntidy ? writeUntidily(fields, asJson, random) : writeTidily(fields, asJson);
  };
  const misjudges = (): boolean => random.chance(scale(settings.verdictErrorRate));
  const { text, reasoning = "" } =
    teach(messages, prompt) ??
    write(isGrader ? playGrader(inputs, misjudges()) : play(player, outputs, misjudges(), repeats && !misreading));

  const room = (maxTokens ?? Number.POSITIVE_INFINITY) * CHARACTERS_PER_TOKEN;
  const thought = reasoning.slice(0, room);
  const said = text.slice(0, room - thought.length);
  return {
    text: said,
    reasoning: thought || null,
    truncated: said !== text,
    inputTokens: tokensIn(messages.map(({ content }) => content).join("")),
    outputTokens: tokensIn(thought + said),
  };
}

/** Knows a role by the fields that it must write. */
function play(player: Player, outputs: string[], misjudges: boolean, repeats: boolean): Fields {
  if (outputs.includes("proposed_steps")) return { proposed_steps: player.propose() };
  if (outputs.includes("translation"))
    return { translation: player.translate?.() ?? "None. The simulator does not know how to translate this." };
  if (outputs.includes("status")) return player.report();
  if (outputs.includes("verdict")) {
    const { valid, reason } = player.judge();
    return { reason: misjudges ? "So it seems to me." : reason, verdict: valid === misjudges ? "invalid" : "valid" };
  }
  if (outputs.includes("program")) {
    // A domain's own program has its own way of going wrong.
    const program = repeats ? undefined : player.program?.();
    return { program: codeBlock(program ?? `const answer = ${JSON.stringify(player.solve().answer)};`) };
  }
  const { reasoning, answer } = player.solve();
  return outputs.includes("reasoning") ? { reasoning, answer } : { answer };
}

function playGrader(inputs: Prompt["inputs"], misjudges: boolean): Fields {
  const { valid, reason } = grade(inputs);
  return { reason: misjudges ? "So it seems to me." : reason, verdict: valid === misjudges ? "wrong" : "correct" };
}

function tokensIn(text: string): number {
  return Math.ceil(text.length / CHARACTERS_PER_TOKEN);
}
