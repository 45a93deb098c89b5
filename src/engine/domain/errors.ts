export const RUN_ERROR_CODES = [
  "model_not_configured",
  "model_unauthorized",
  "model_not_found",
  "model_quota_exhausted",
  "model_rate_limited",
  "model_unavailable",
  "model_timeout",
  "model_bad_request",
  "model_refused",
  "parameter_refused",
  "context_exceeded",
  "empty_reply",
  "reply_truncated",
  "reply_too_large",
  "reply_unreadable",
  "output_invalid",
  "answer_schema_error",
  "check_error",
  "interrupted",
  "engine_changed",
  "too_many_restarts",
  "internal_error",
] as const;
export type RunErrorCode = (typeof RUN_ERROR_CODES)[number];

/** What a version itself brought about: its prompt, its caps or its check. Any other failure says nothing of it. */
export const OWN_FAILURES: readonly RunErrorCode[] = [
  "model_refused",
  "context_exceeded",
  "empty_reply",
  "reply_truncated",
  "reply_unreadable",
  "output_invalid",
  "answer_schema_error",
  "check_error",
];

/** Ends a run as `failed`. */
export class RunError extends Error {
  readonly code: RunErrorCode;

  constructor(code: RunErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/**
 * Whether the model replied with nothing usable. Another strategy may do better after that, but not after other errors.
 */
export function isUnreadable(error: unknown): error is RunError {
  return error instanceof RunError && (error.code === "reply_unreadable" || error.code === "reply_truncated");
}

export const HALT_REASONS = [
  "cancelled",
  "max_calls",
  "max_tokens",
  "max_seconds",
  "max_cost_usd",
  "max_session_steps",
  "max_sandbox_steps",
] as const;
export type HaltReason = (typeof HALT_REASONS)[number];

/** Ends a run at once and without an answer. */
export class Halt extends Error {
  readonly reason: HaltReason;

  constructor(reason: HaltReason) {
    super(reason);
    this.reason = reason;
  }
}

/** Hands control back to the host, which starts the run again from its journal at `resumeAt`. */
export class Suspension extends Error {
  readonly resumeAt: number;

  constructor(resumeAt: number) {
    super("suspended");
    this.resumeAt = resumeAt;
  }
}
