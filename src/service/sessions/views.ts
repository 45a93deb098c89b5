import { rejectionSchema, stepSchema } from "../../engine/domain/graph.ts";
import { type JournalEntry, resultKey } from "../../engine/runtime/journal.ts";
import { isoTime } from "../common/ids.ts";
import type { Page } from "../common/page.ts";
import type { TracedRun } from "../traces/trace.ts";
import type { Graph, ModelCall } from "./schemas.ts";
import type { SessionStore } from "./session-store.ts";

/** The graph has no table of its own: it is what the events say, so the two cannot disagree. */
export function graphOf(store: SessionStore): Graph {
  const graph: Graph = { run_ids: [], steps: [], rejected: [] };
  for (const run of store.runs()) {
    graph.run_ids.push(run.id);
    for (const { type, data } of store.journal(run).eventsAfter(0)) {
      if (type === "step.accepted") graph.steps.push({ ...stepSchema.parse(data), run_id: run.id });
      if (type === "step.rejected") graph.rejected.push({ ...rejectionSchema.parse(data), run_id: run.id });
    }
  }
  return graph;
}

/** Null unless the run is still there, has finished and was admitted with a trace. */
export function tracedRunOf(store: SessionStore, id: string): TracedRun | null {
  const run = store.find(id);
  if (!run) return null;
  const { trace: origin, ...spec } = store.spec(run);
  const result = store.result(run);
  const { tenant_id: tenantId, session_id: sessionId, finished_at: finishedAt } = run;
  if (!origin || !result || finishedAt === null) return null;
  return { id, tenantId, sessionId, origin, spec, result, finishedAt, entries: store.journal(run).entries() };
}

export function transcriptOf(entries: readonly JournalEntry[]): ModelCall[] {
  const records = new Map(entries.map(({ key, record }) => [key, record]));
  return entries.flatMap(({ key, record: attempt }) => {
    if (attempt.kind !== "attempt") return [];
    const settled = records.get(resultKey(key));
    const result = settled?.kind === "result" ? settled : null;
    const reply = result && "reply" in result ? result.reply : null;
    const failure = result && "failure" in result ? result.failure : null;
    return {
      key,
      role: attempt.role,
      model: attempt.model,
      messages: attempt.messages,
      reply: reply?.text ?? null,
      reasoning: reply?.reasoning ?? null,
      truncated: reply?.truncated ?? false,
      error: failure && { code: failure.code, message: failure.message },
      usage: result?.charge ?? attempt.reserved,
      started_at: isoTime(attempt.at),
      duration_ms: result && result.at - attempt.at,
    };
  });
}

/** Nearly every transcript is one page. The bound keeps a page within what an object may send in one answer. */
const PAGE_CHARACTERS = 4_000_000;

export function pageOfCalls(calls: readonly ModelCall[], from: number): Page<ModelCall> {
  let end = from;
  for (let size = 0; end < calls.length && size < PAGE_CHARACTERS; end++) size += JSON.stringify(calls[end]).length;
  return { data: calls.slice(from, end), next_cursor: end < calls.length ? String(end) : null };
}
