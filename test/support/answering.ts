import { type Message, readPrompt } from "../../evals/simulator/prompt.ts";
import { type TestModel, testModel } from "./engine.ts";
import { answers, proposes, VALID } from "./script.ts";

/** Gives the answer, from the last message of the prompt. */
export type Answerer = (prompt: string) => string;

/** Plays every role so that the run soon comes to an answer. Each new gap leads to a new step. */
export function replyWith(answerer: Answerer, messages: readonly Message[]): string {
  const { outputs, inputs } = readPrompt(messages);
  if (outputs.includes("proposed_steps")) return proposes(`c1: ${inputs.gaps ? "It needs mending." : "It is plain."}`);
  if (outputs.includes("verdict")) return VALID;
  const answer = answerer(messages.at(-1)?.content ?? "");
  if (outputs.includes("status")) return answers(answer, "s1");
  if (outputs.includes("program")) return `\`\`\`js\nconst answer = ${JSON.stringify(answer)};\n\`\`\``;
  return `Answer: ${answer}`;
}

export function answeringModel(answerer: Answerer): TestModel {
  return testModel(async ({ messages }) => ({
    reply: { text: replyWith(answerer, messages), reasoning: null, truncated: false },
    tokens: { input_tokens: 100, output_tokens: 10, cached_tokens: 0 },
  }));
}
