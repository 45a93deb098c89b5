import { SpanKind } from "@opentelemetry/api";
import type { RunResult } from "../../engine/result.ts";
import type { RunSpec } from "../../engine/run.ts";
import { type JournalEntry, resultKey } from "../../engine/runtime/journal.ts";
import type { ModelConfig } from "../../models/config.ts";
import { callSpan } from "./call-span.ts";
import { checkSpan } from "./check-span.ts";
import type { TraceOrigin } from "./origin.ts";
import { messageOf, type Span } from "./span.ts";

export interface TracedRun {
  id: string;
  tenantId: string;
  sessionId: string;
  origin: TraceOrigin;
  spec: Pick<RunSpec, "task" | "problem" | "strategy" | "startedAt">;
  entries: readonly JournalEntry[];
  result: RunResult;
  finishedAt: number;
}

/** The spans under the run's own. They come from the journal alone, so crashes neither lose nor repeat any. */
export function innerSpans({ entries, spec }: TracedRun, models: readonly ModelConfig[]): Span[] {
  const records = new Map(entries.map(({ key, record }) => [key, record]));
  let now = spec.startedAt;
  return entries.flatMap(({ key, record }) => {
    if ("at" in record) now = record.at;
    if (record.kind === "check") return checkSpan(key, record, now);
    if (record.kind !== "attempt") return [];
    const settled = records.get(resultKey(key));
    return callSpan(key, record, settled?.kind === "result" ? settled : undefined, models);
  });
}

export function runSpan({ id, tenantId, sessionId, origin, spec, result, finishedAt }: TracedRun): Span {
  const { problem } = spec;
  const { answer, usage } = result;
  return {
    key: "",
    name: `invoke_agent ${origin.program}`,
    kind: SpanKind.INTERNAL,
    start: spec.startedAt,
    end: finishedAt,
    error: result.error?.code,
    attributes: {
      "gen_ai.operation.name": "invoke_agent",
      "gen_ai.provider.name": "cairn",
      "gen_ai.agent.name": origin.program,
      "gen_ai.agent.version": String(origin.version),
      "gen_ai.conversation.id": sessionId,
      "cairn.run_id": id,
      "cairn.tenant_id": tenantId,
      "cairn.evaluation_id": origin.evaluation_id ?? undefined,
      "cairn.rollout.id": origin.rollout?.id,
      "cairn.rollout.arm": origin.rollout?.arm,
      "cairn.task": spec.task,
      "cairn.strategy": result.route?.strategy ?? spec.strategy,
      "cairn.status": result.status,
      "cairn.stop_reason": result.stop_reason ?? undefined,
      "cairn.verification": result.verification,
      "cairn.evidence.class": result.evidence.class,
      "cairn.needs_review": result.needs_review,
      // Not under `gen_ai.usage`, or a viewer that adds up a trace's spans would count each token twice.
      "cairn.usage.calls": usage.calls,
      "cairn.usage.input_tokens": usage.input_tokens,
      "cairn.usage.output_tokens": usage.output_tokens,
      "cairn.usage.cost_usd": usage.cost_usd ?? undefined,
    },
    content: () => ({
      "gen_ai.input.messages": JSON.stringify([
        messageOf("user", typeof problem === "string" ? problem : JSON.stringify(problem)),
      ]),
      "gen_ai.output.messages":
        answer === null ? undefined : JSON.stringify([{ ...messageOf("assistant", answer), finish_reason: "stop" }]),
      "cairn.error.message": result.error?.message,
    }),
  };
}
