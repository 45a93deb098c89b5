import type { RunErrorCode } from "../../engine/domain/errors.ts";
import { openAiCompatible } from "./openai.ts";
import type { Provider } from "./provider.ts";

const CLOUDFLARE_CODES = new Map<string, RunErrorCode>([
  ["3036", "model_quota_exhausted"],
  ["3042", "model_not_found"],
  ["5007", "model_not_found"],
  ["10000", "model_unauthorized"],
]);

/** OpenAI's format at Cloudflare's REST API, whose errors have numbers of their own. */
export const workersAi: Provider = {
  ...openAiCompatible,
  efforts: {
    ...openAiCompatible.efforts,
    fields: {
      ...openAiCompatible.efforts.fields,
      none: [{ chat_template_kwargs: { enable_thinking: false } }, { reasoning_effort: "low" }],
    },
  },
  classify: ({ labels }) => labels.map((label) => CLOUDFLARE_CODES.get(label)).find(Boolean) ?? null,
};
