import { parseKeyPairsIntoRecord } from "@opentelemetry/core";
import { z } from "zod";

export const ENDPOINT_SETTING = "OTEL_EXPORTER_OTLP_ENDPOINT";
const TRACES_PATH = "/v1/traces";
/** The last two are how OpenTelemetry's own instrumentations say that spans may hold it. */
const CAPTURING = ["true", "span_only", "span_and_event"];
const NOT_CAPTURING = ["false", "no_content", "event_only"];

/** Names the setting at fault, and never quotes a value, which might be a key. */
export class TraceConfigError extends Error {}

const urlSchema = z
  .url({ protocol: /^https?$/, error: "must be an http or https URL" })
  .transform((address) => new URL(address))
  .refine(({ username, password }) => !username && !password, "must have no user name or password. Send a header");

const pairsSchema = z
  .string()
  .refine(
    // The parser drops what it cannot read, and all that follows a semicolon.
    (text) => !text.includes(";") && text.split(",").every((pair) => !pair.trim() || hasPair(pair)),
    "must be name=value pairs parted by commas, with any other comma, semicolon or percent sign percent-encoded",
  )
  .transform((text) => parseKeyPairsIntoRecord(text));

const settingsSchema = z.object({
  [ENDPOINT_SETTING]: urlSchema,
  OTEL_EXPORTER_OTLP_HEADERS: pairsSchema.refine(canBeSent, "has a character that no header may have").default({}),
  OTEL_SERVICE_NAME: z.string().optional(),
  OTEL_RESOURCE_ATTRIBUTES: pairsSchema.default({}),
  OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: z
    .stringbool({ truthy: CAPTURING, falsy: NOT_CAPTURING, error: "must be true or false" })
    .default(false),
});

export const TRACE_SETTINGS: readonly string[] = Object.keys(settingsSchema.shape);

export interface TraceSettings {
  url: string;
  headers: Record<string, string>;
  resource: Record<string, string>;
  /** Whether spans hold text that a caller or a model wrote. */
  withContent: boolean;
}

type Env = Record<string, unknown>;

export function hasCollector(env: Env): boolean {
  return textOf(env[ENDPOINT_SETTING]) !== undefined;
}

/** Null where no collector is set: there is no default one. Throws `TraceConfigError`. */
export function readTraceSettings(env: Env): TraceSettings | null {
  if (!hasCollector(env)) return null;
  const { data, error } = settingsSchema.safeParse(
    Object.fromEntries(TRACE_SETTINGS.map((name) => [name, textOf(env[name])])),
  );
  if (error)
    throw new TraceConfigError(error.issues.map(({ path, message }) => `${path.join()} ${message}.`).join(" "));
  const { [ENDPOINT_SETTING]: url, OTEL_RESOURCE_ATTRIBUTES: resource } = data;
  const base = url.pathname.replace(/\/$/, "");
  url.pathname = base.endsWith(TRACES_PATH) ? base : base + TRACES_PATH;
  return {
    url: url.href,
    headers: data.OTEL_EXPORTER_OTLP_HEADERS,
    resource: { ...resource, "service.name": data.OTEL_SERVICE_NAME ?? resource["service.name"] ?? "cairn" },
    withContent: data.OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT,
  };
}

/** The environment gives text; wrangler's `[vars]` can give a flag as itself. */
function textOf(value: unknown): string | undefined {
  return String(value ?? "").trim() || undefined;
}

function hasPair(text: string): boolean {
  return Object.keys(parseKeyPairsIntoRecord(text)).length > 0;
}

function canBeSent(headers: Record<string, string>): boolean {
  return Object.entries(headers).every(([name, value]) => /^[\w!#$%&'*+.^`|~-]+$/.test(name) && /^[ -~]+$/.test(value));
}
