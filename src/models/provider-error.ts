import { z } from "zod";
import type { RunErrorCode } from "../engine/domain/errors.ts";
import { isJsonObject, tryParseJson } from "../lib/json.ts";
import type { HttpResponse } from "./exchange.ts";
import { retryAfterMs, wholeMs } from "./retry-after.ts";

/** An error of any provider, in one shape. */
export interface ProviderError {
  /** The response's, or the one that an error inside a 200 stands for. */
  status: number;
  message: string;
  /** Its codes, types and reasons. */
  labels: string[];
  param: string;
  retryAfterMs: number | null;
}

const word = z.union([z.string(), z.number().transform(String)]).catch("");
const googleDetailSchema = z.object({
  reason: word,
  retryDelay: word,
  violations: z.array(z.object({ quotaId: word })).catch([]),
});
const errorSchema = z.object({
  message: word,
  code: word,
  type: word,
  status: word,
  param: word,
  details: z.array(googleDetailSchema).catch([]),
  // OpenRouter's. `raw` is the response of the provider behind it, and `reasons` are those of its moderation.
  metadata: z
    .object({ error_type: word, raw: z.unknown().optional(), reasons: z.array(word).catch([]) })
    .nullish()
    .catch(null),
});
const validationSchema = z.array(z.object({ loc: z.array(word), msg: word }));

const MAX_MESSAGE_LENGTH = 10_000;
const STATUS_OF_LABEL = new Map([
  ["invalid_request_error", 400],
  ["authentication_error", 401],
  ["invalid_api_key", 401],
  ["model_not_found", 404],
]);
const CONTEXT =
  /context.(length|size|window|limit)|(prompt|input) is too long|input token count|maximum prompt length/i;
const QUOTA = /insufficient_quota|billing_(error|hard_limit|not_active)|credit balance|specified API usage limits/i;
const FILTERED = /content_filter|content_policy|\brefusal\b|moderation|was flagged|request blocked:/i;

/** The error in a response: any status but success, or a success that holds one. */
export function findError(response: HttpResponse, messages: unknown[]): ProviderError | null {
  const reported = messages.map(errorIn).find(Boolean);
  const succeeded = response.status >= 200 && response.status < 300;
  if (succeeded && !reported) return null;
  const { message, code, type, status, param, details, metadata } = readError(
    reported ?? messages[0] ?? withoutHtml(response.body),
  );
  const cause = readCause(metadata?.raw);
  const flags = metadata?.reasons ?? [];
  const reasons = details.flatMap(({ reason, violations }) => [reason, ...violations.map(({ quotaId }) => quotaId)]);
  const gatewayLabels = [metadata?.error_type ?? "", cause.code, cause.type, flags.length > 0 ? "moderation" : ""];
  const labels = [code, type, status, ...reasons, ...gatewayLabels].filter(Boolean);
  const delay = details.map(({ retryDelay }) => Number.parseFloat(retryDelay)).find((seconds) => seconds >= 0);
  return {
    status: succeeded ? impliedStatus(labels) : response.status,
    message: [message, cause.message, flags.join(", ")].filter(Boolean).join(": ").slice(0, MAX_MESSAGE_LENGTH),
    labels,
    param: param || cause.param,
    retryAfterMs: retryAfterMs(response.headers, Date.now()) ?? (delay === undefined ? null : wholeMs(delay * 1000)),
  };
}

export function classify({ status, message, labels }: ProviderError): RunErrorCode {
  const said = `${labels.join(" ")} ${message}`;
  if (status === 402 || QUOTA.test(said)) return "model_quota_exhausted";
  if (status === 403 && FILTERED.test(said)) return "model_refused";
  if (status === 401 || status === 403) return "model_unauthorized";
  if (status < 400 || [404, 405, 410].includes(status) || labels.includes("model_not_found")) return "model_not_found";
  if (status === 429) return "model_rate_limited";
  if (status === 413 || CONTEXT.test(said)) return "context_exceeded";
  if (FILTERED.test(status < 500 ? said : labels.join(" "))) return "model_refused";
  return status >= 500 || status === 408 || status === 409 ? "model_unavailable" : "model_bad_request";
}

function errorIn(message: unknown): unknown {
  if (!isJsonObject(message)) return null;
  if (message.object === "error") return message;
  const [choice] = Array.isArray(message.choices) ? message.choices : [];
  if (isJsonObject(choice) && choice.error) return choice.error;
  return message.error || (Array.isArray(message.errors) ? message.errors[0] : null);
}

function readError(error: unknown): z.infer<typeof errorSchema> {
  return errorSchema.parse(errorFields(error));
}

/** The error that a gateway got from the provider behind it, as an object, as JSON or as text. */
function readCause(raw: unknown): z.infer<typeof errorSchema> {
  const [cause] = [typeof raw === "string" ? (tryParseJson(raw) ?? withoutHtml(raw)) : raw].flat();
  return readError(errorIn(cause) ?? cause);
}

function errorFields(error: unknown): object {
  if (!isJsonObject(error)) return { message: error };
  // Python servers list their faults under `detail`, some inside `message`, beside a copy of the input.
  const { detail } = isJsonObject(error.message) ? error.message : error;
  const faults = validationSchema.safeParse(detail).data?.map(({ loc, msg }) => `${loc.join(".")}: ${msg}`);
  return { ...error, message: faults?.join("; ") ?? error.message ?? detail };
}

function withoutHtml(body: string): string {
  return body.trimStart().startsWith("<") ? "" : body;
}

function impliedStatus(labels: string[]): number {
  const statuses = labels.map((label) => (/^[45]\d\d$/.test(label) ? Number(label) : STATUS_OF_LABEL.get(label)));
  return statuses.find(Boolean) ?? 500;
}
