import { z } from "zod";
import { ERROR_STATUS, type ErrorCode, ServiceError } from "../service/common/errors.ts";
import { logError } from "../service/common/log.ts";
import { isDatabaseFault } from "../service/db/index.ts";
import type { AppContext } from "./context.ts";

const DEFAULT_RETRY_SECONDS = 5;

export const errorSchema = z
  .object({
    error: z.object({
      code: z.enum(Object.keys(ERROR_STATUS) as [ErrorCode, ...ErrorCode[]]),
      message: z.string(),
      param: z.string().nullable(),
      request_id: z.string(),
      file_columns: z
        .array(z.string())
        .optional()
        .meta({ description: "Where a dataset's file is refused at a row: the columns that an option can name." }),
    }),
  })
  .meta({ id: "Error" });

/** What a caller may know of anything that was thrown. The rest goes to the log. */
export function errorBody(thrown: unknown, c: AppContext): z.infer<typeof errorSchema> {
  const { code, message, details } = thrown instanceof ServiceError ? thrown : unexpected(thrown, c);
  const { param = null, fileColumns } = details;
  return {
    error: { code, message, param, request_id: c.var.requestId, ...(fileColumns && { file_columns: fileColumns }) },
  };
}

export function errorResponse(thrown: unknown, c: AppContext, body = errorBody(thrown, c)): Response {
  const status = ERROR_STATUS[body.error.code];
  if (status === 401) c.header("WWW-Authenticate", "Bearer");
  const retryAfter = thrown instanceof ServiceError ? thrown.details.retryAfterSeconds : undefined;
  if (status === 503 || retryAfter) c.header("Retry-After", String(retryAfter ?? DEFAULT_RETRY_SECONDS));
  return c.json(body, status);
}

function unexpected(thrown: unknown, c: AppContext): ServiceError {
  logError("request.failed", thrown, { request_id: c.var.requestId });
  return isDatabaseFault(thrown)
    ? new ServiceError("unavailable", "The database cannot be reached, or its migrations are not applied. Try again.")
    : new ServiceError("internal_error", "Cairn itself failed. The server's log has the cause under this request_id.");
}
