import type { z } from "zod";

export const ERROR_STATUS = {
  invalid_request: 400,
  invalid_json: 400,
  no_answer: 400,
  unauthorized: 401,
  insufficient_scope: 403,
  tenant_suspended: 403,
  not_found: 404,
  already_exists: 409,
  budget_exhausted: 409,
  call_in_flight: 409,
  engine_mismatch: 409,
  evaluation_outdated: 409,
  evaluation_running: 409,
  idempotency_conflict: 409,
  optimization_finished: 409,
  optimization_outdated: 409,
  rollout_active: 409,
  rollout_finished: 409,
  run_not_finished: 409,
  session_busy: 409,
  session_full: 409,
  too_many_webhooks: 409,
  version_conflict: 409,
  webhook_disabled: 409,
  too_large: 413,
  rate_limited: 429,
  too_many_runs: 429,
  daily_tokens_held: 429,
  daily_tokens_spent: 429,
  internal_error: 500,
  run_failed: 500,
  model_not_configured: 503,
  unavailable: 503,
} as const;
export type ErrorCode = keyof typeof ERROR_STATUS;

interface Details {
  /** The field at fault, as a dotted path. */
  param?: string | undefined;
  retryAfterSeconds?: number;
  /** Of a file that was refused at a row. */
  fileColumns?: string[];
}

/** A refusal that the caller sees. Its message says what to change. */
export class ServiceError extends Error {
  readonly code: ErrorCode;
  readonly details: Details;

  constructor(code: ErrorCode, message: string, details: Details = {}) {
    super(message);
    this.code = code;
    this.details = details;
  }
}

/** The same words whether the thing is missing or another tenant's. */
export function notFound(what: string, param?: string): ServiceError {
  return new ServiceError("not_found", `There is no such ${what}.`, { param });
}

export function invalidField(param: string, message: string): ServiceError {
  return new ServiceError("invalid_request", `${param}: ${message}`, { param });
}

/** Validates what a caller sent. `under` is where the value sits in the request. */
export function parseInput<Output>(schema: z.ZodType<Output>, input: unknown, under: string[] = []): Output {
  const parsed = schema.safeParse(input, { reportInput: true });
  if (parsed.success) return parsed.data;
  const { issues } = parsed.error;
  // A misspelt field also leaves the right one missing, and the misspelling is the more useful to hear of.
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  const path = [...under, ...(issue?.path ?? []).map(String)];
  if (issue?.code === "unrecognized_keys") {
    const param = [...path, issue.keys[0]?.slice(0, 100)].join(".");
    throw new ServiceError("invalid_request", `Unknown field "${param}". Remove it or check its spelling.`, { param });
  }
  const message = issue?.input === undefined && issue?.code !== "custom" ? "This field is required." : issue.message;
  throw path.length > 0 ? invalidField(path.join("."), message) : new ServiceError("invalid_request", message);
}

/** An error and its causes, outermost first. */
export function causesOf(error: unknown): Error[] {
  return error instanceof Error ? [error, ...causesOf(error.cause)] : [];
}
