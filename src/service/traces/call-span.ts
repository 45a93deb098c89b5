import { SpanKind } from "@opentelemetry/api";
import type { AttemptRecord, ResultRecord } from "../../engine/runtime/journal.ts";
import type { ModelConfig, ProviderName } from "../../models/config.ts";
import { messageOf, type Span } from "./span.ts";

/** The conventions name the protocol's owner, and tell those who copy it apart by `server.address`. */
const PROVIDER_NAMES: Record<ProviderName, string> = {
  "openai-compatible": "openai",
  anthropic: "anthropic",
  gemini: "gcp.gemini",
  "workers-ai": "cloudflare.workers_ai",
};

/** One request to a model. It has no `result` if the run ended while a crash had left it open. */
export function callSpan(
  key: string,
  attempt: AttemptRecord,
  result: ResultRecord | undefined,
  models: readonly ModelConfig[],
): Span {
  const served = models.find(({ model }) => model === attempt.model);
  const charge = result?.charge ?? attempt.reserved;
  const reply = result && "reply" in result ? result.reply : undefined;
  const failure = result && "failure" in result ? result.failure : undefined;
  const finish_reason = reply?.truncated ? "length" : "stop";
  return {
    key,
    name: `chat ${attempt.model}`,
    kind: SpanKind.CLIENT,
    start: attempt.at,
    end: result?.at ?? attempt.at,
    error: reply ? undefined : (failure?.code ?? "interrupted"),
    attributes: {
      "gen_ai.operation.name": "chat",
      "gen_ai.provider.name": served && PROVIDER_NAMES[served.provider],
      "server.address": served && new URL(served.base_url).hostname,
      "gen_ai.request.model": attempt.model,
      "gen_ai.request.max_tokens": attempt.reserved.output_tokens,
      "gen_ai.response.finish_reasons": reply && [finish_reason],
      "gen_ai.usage.input_tokens": charge.input_tokens,
      "gen_ai.usage.output_tokens": charge.output_tokens,
      "cairn.usage.estimated": charge.estimated,
      "cairn.usage.cost_usd": charge.cost_usd ?? undefined,
      "cairn.role": attempt.role,
      "cairn.key": key,
    },
    content: () => ({
      "gen_ai.input.messages": JSON.stringify(attempt.messages.map(({ role, content }) => messageOf(role, content))),
      "gen_ai.output.messages":
        reply && JSON.stringify([{ ...messageOf("assistant", reply.text, reply.reasoning), finish_reason }]),
      // A provider's error can quote the prompt.
      "cairn.error.message": failure?.message,
    }),
  };
}
