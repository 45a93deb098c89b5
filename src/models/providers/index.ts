import type { ProviderName } from "../config.ts";
import { anthropic } from "./anthropic.ts";
import { gemini } from "./gemini.ts";
import { openAiCompatible } from "./openai.ts";
import type { Provider } from "./provider.ts";
import { workersAi } from "./workers-ai.ts";

export const PROVIDERS: Record<ProviderName, Provider> = {
  "openai-compatible": openAiCompatible,
  anthropic,
  gemini,
  "workers-ai": workersAi,
};
