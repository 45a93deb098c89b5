import { readPrompt } from "../../evals/simulator/prompt.ts";
import { simulateReply } from "../../evals/simulator/reply.ts";
import { type ModelHandler, openAiReply, type ReceivedRequest } from "../support/model-server.ts";
import { misses, proposes, VALID } from "../support/script.ts";

export const PUZZLE = { program: "game24", problem: "8 3 8 3", strategy: "cr" };
export const QUESTION = { problem: "Who is the youngest?", strategy: "cr" };
export const NEVER = new Promise<never>(() => {});

/** The simulator, making no mistakes. */
export function simulated(): ModelHandler {
  return ({ body }) => {
    const { text, inputTokens, outputTokens } = simulateReply({ messages: body.messages });
    return openAiReply(text, { usage: { prompt_tokens: inputTokens, completion_tokens: outputTokens } });
  };
}

/** The simulator for the first `calls` requests, and `then` after them. */
export function after(calls: number, then: ModelHandler = () => NEVER): ModelHandler {
  return (request) => (request.index < calls ? simulated() : then)(request);
}

/** Has each of its claims accepted, and never finds that they are enough. */
export function endless(claims = ({ index }: ReceivedRequest): string[] => [`Fact number ${index}.`]): ModelHandler {
  return (request) => {
    const { outputs } = readPrompt(request.body.messages);
    if (outputs.includes("proposed_steps")) {
      return proposes(...claims(request).map((claim, index) => `c${index + 1}: ${claim}`));
    }
    if (outputs.includes("verdict")) return VALID;
    return outputs.includes("status") ? misses("More facts.") : "Reasoning: A guess.\nAnswer: Kim";
  };
}
