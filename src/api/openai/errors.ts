import { z } from "zod";
import { ERROR_STATUS, type ErrorCode, ServiceError } from "../../service/common/errors.ts";
import { type Run, runSchema } from "../../service/runs/schemas.ts";
import type { AppContext } from "../context.ts";
import { errorBody, errorResponse, errorSchema } from "../errors.ts";
import type { ErrorFormat } from "../operation.ts";

const openAiErrorSchema = z
  .object({
    error: errorSchema.shape.error.extend({
      type: z.string(),
      cairn: runSchema.optional().meta({ description: "The run, if it ended without an answer." }),
    }),
  })
  .meta({ id: "OpenAiError" });
export type OpenAiError = z.infer<typeof openAiErrorSchema>;

const TYPES: Record<number, string> = {
  401: "authentication_error",
  403: "permission_error",
  429: "rate_limit_error",
  500: "server_error",
  503: "server_error",
};

class Unanswered extends ServiceError {
  readonly run: Run;

  constructor(code: ErrorCode, message: string, run: Run) {
    super(code, message);
    this.run = run;
  }
}

/** OpenAI's protocol has no run that ends without an answer, so such a run is thrown as an error. */
export function answerOf(run: Run): string {
  const { id, answer, error, stop_reason, gaps, warnings } = run;
  if (error) throw new Unanswered("run_failed", `The run ${id} failed with ${error.code}. ${error.message}`, run);
  if (answer?.trim()) return answer;
  const message = [`The run ${id} ended with no answer (${stop_reason}).`, ...gaps, ...warnings].join(" ");
  throw new Unanswered("no_answer", message, run);
}

export function openAiErrorBody(thrown: unknown, c: AppContext): OpenAiError {
  const { error } = errorBody(thrown, c);
  const type =
    error.code === "daily_tokens_spent"
      ? "insufficient_quota"
      : (TYPES[ERROR_STATUS[error.code]] ?? "invalid_request_error");
  return { error: { ...error, type, ...(thrown instanceof Unanswered && { cairn: thrown.run }) } };
}

export const OPENAI_ERRORS: ErrorFormat = {
  schema: openAiErrorSchema,
  respond(thrown, c) {
    const body = openAiErrorBody(thrown, c);
    const { code } = body.error;
    // The official clients repeat every 409, 429 and 5xx. Unless it was refused at the door, that may pay for a second run.
    const wasRefused = ERROR_STATUS[code] === 429 ? code !== "daily_tokens_spent" : code === "session_busy";
    c.header("X-Should-Retry", String(wasRefused));
    return errorResponse(thrown, c, body);
  },
};
