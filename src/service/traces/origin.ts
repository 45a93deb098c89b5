import { type SpanContext, TraceFlags } from "@opentelemetry/api";
import { parseTraceParent } from "@opentelemetry/core";
import type { RunRow } from "../db/tables/runs.ts";
import type { Caller } from "../tenants/caller.ts";
import { hasCollector } from "./settings.ts";

/** What a run's trace needs that its journal lacks. It is stored with the run, so that it outlives a crash. */
export interface TraceOrigin extends Pick<RunRow, "program" | "version" | "evaluation_id" | "rollout"> {
  /** The caller's span. */
  parent: SpanContext | null;
}

/** Undefined for a run that is not traced. A `traceparent` that cannot be read is ignored, as its standard asks. */
export function traceOriginOf({ env, traceparent }: Caller, row: RunRow): TraceOrigin | undefined {
  if (!hasCollector(env)) return undefined;
  const parent = parseTraceParent(traceparent ?? "");
  if (parent && !(parent.traceFlags & TraceFlags.SAMPLED)) return undefined;
  const { program, version, evaluation_id, rollout } = row;
  return { program, version, evaluation_id, rollout, parent: parent && { ...parent, isRemote: true } };
}
