import { onTestFinished } from "vitest";
import type { AttemptOptions, AttemptResult, Model, ModelRequest } from "../../src/engine/domain/model.ts";
import { modelRegistry } from "../../src/models/index.ts";
import { type ModelHandler, type ReceivedRequest, type ScriptedResponse, startModelServer } from "./model-server.ts";

export const TEST_KEY = "sk-test-0123456789abcdef";

export const TEST_REQUEST: ModelRequest = {
  messages: [
    { role: "system", content: "Be brief." },
    { role: "user", content: "What is 2 + 2?" },
  ],
  maxTokens: 50,
  temperature: 0.3,
  stop: ["\nProblem:"],
  replySchema: {
    type: "object",
    properties: { sum: { type: "string" } },
    required: ["sum"],
    additionalProperties: false,
  },
};

export interface ServedModel {
  model: Model;
  requests: ReceivedRequest[];
  attempt(request?: Partial<ModelRequest>, options?: Partial<AttemptOptions>): Promise<AttemptResult>;
}

/**
 * The real model layer, facing a local server for the length of one test. A script's last response repeats.
 * `{origin}` in `MODEL_BASE_URL` stands for that server.
 */
export async function serveModel(
  script: ModelHandler | (ScriptedResponse | string)[],
  settings: Record<string, string> = {},
): Promise<ServedModel> {
  const server = await startModelServer(
    Array.isArray(script) ? ({ index }) => script[Math.min(index, script.length - 1)] ?? "" : script,
  );
  onTestFinished(server.stop);
  const MODEL_BASE_URL = (settings.MODEL_BASE_URL ?? "{origin}/v1").replace("{origin}", new URL(server.url).origin);
  const model = modelRegistry({ MODEL_NAME: "m", MODEL_API_KEY: TEST_KEY, ...settings, MODEL_BASE_URL }).get(null);
  const defaults = { earlier: [], timeoutMs: 30_000, signal: new AbortController().signal };
  return {
    model,
    requests: server.requests,
    attempt: (request, options) => model.attempt({ ...TEST_REQUEST, ...request }, { ...defaults, ...options }),
  };
}
