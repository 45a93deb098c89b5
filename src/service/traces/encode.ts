import { type Attributes, type SpanContext, SpanStatusCode, TraceFlags } from "@opentelemetry/api";
import { millisToHrTime } from "@opentelemetry/core";
import { ProtobufTraceSerializer } from "@opentelemetry/otlp-transformer";
import { resourceFromAttributes } from "@opentelemetry/resources";
import { sha256Hex } from "../../lib/json.ts";
import type { ModelConfig } from "../../models/config.ts";
import type { TraceSettings } from "./settings.ts";
import type { Span } from "./span.ts";
import { innerSpans, runSpan, type TracedRun } from "./trace.ts";

type ReadableSpan = Parameters<typeof ProtobufTraceSerializer.serializeRequest>[0][number];

/** Collectors refuse large requests, commonly from 4 MB, and a character can take three bytes. */
const REQUEST_CHARACTERS = 1_000_000;
const SCOPE = { name: "cairn" };

/** A run's trace as the bodies of OTLP requests, of which there is nearly always one. Each is made when it is due. */
export function* encodeTrace(
  run: TracedRun,
  models: readonly ModelConfig[],
  settings: Pick<TraceSettings, "resource" | "withContent">,
): Generator<Uint8Array> {
  const { parent } = run.origin;
  // A run's id is a UUID, so its trace can be found by that id alone.
  const traceId = parent?.traceId ?? run.id.replace(/^run_/, "");
  const contextOf = ({ key }: Span): SpanContext => {
    return { traceId, spanId: sha256Hex(`${run.id}/${key}`).slice(0, 16), traceFlags: TraceFlags.SAMPLED };
  };
  const root = runSpan(run);
  const rootContext = contextOf(root);
  const resource = resourceFromAttributes(settings.resource);

  let [batch, size]: [ReadableSpan[], number] = [[], 0];
  // The root goes last, as from OpenTelemetry's SDKs, so that a collector that shows it has the whole trace.
  for (const span of [...innerSpans(run, models), root]) {
    const [context, above] = [contextOf(span), span === root ? parent : rootContext];
    const attributes = attributesOf(span, settings.withContent);
    const length = JSON.stringify(attributes).length;
    if (batch.length > 0 && size + length > REQUEST_CHARACTERS) {
      yield serialize(batch);
      [batch, size] = [[], 0];
    }
    size += length;
    batch.push({
      ...{ name: span.name, kind: span.kind, attributes, resource, instrumentationScope: SCOPE },
      spanContext: () => context,
      ...(above && { parentSpanContext: above }),
      ...timesOf(span),
      status: span.error ? { code: SpanStatusCode.ERROR, message: span.error } : { code: SpanStatusCode.UNSET },
      ...{ links: [], events: [], droppedAttributesCount: 0, droppedEventsCount: 0, droppedLinksCount: 0 },
    });
  }
  yield serialize(batch);
}

function attributesOf(span: Span, withContent: boolean): Attributes {
  const all = { ...span.attributes, "error.type": span.error, ...(withContent && span.content()) };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
}

/** A run starts on the Worker's clock and ends on its session's, which may be behind. */
function timesOf({ start, end }: Span): Pick<ReadableSpan, "startTime" | "endTime" | "duration" | "ended"> {
  const length = Math.max(0, end - start);
  return {
    startTime: millisToHrTime(start),
    endTime: millisToHrTime(start + length),
    duration: millisToHrTime(length),
    ended: true,
  };
}

function serialize(spans: ReadableSpan[]): Uint8Array {
  const bytes = ProtobufTraceSerializer.serializeRequest(spans);
  if (!bytes) throw new Error("The spans could not be encoded.");
  return bytes;
}
