interface ErrorDetails {
  code: string;
  status?: number;
  param?: string | null;
  requestId?: string | null;
  retryAfterSeconds?: number | null;
  fileColumns?: string[];
  cause?: unknown;
}

/** A refusal by the server, with its code. The client adds two codes: `connection_failed` and `unexpected_response`. */
export class CairnError extends Error {
  override name = "CairnError";
  readonly code: string;
  /** Null where no response came. */
  readonly status: number | null;
  readonly param: string | null;
  readonly requestId: string | null;
  /** When to come back, from `Retry-After`. */
  readonly retryAfterSeconds: number | null;
  /** The columns of a dataset's file that was refused at a row. */
  readonly fileColumns: string[] | null;

  constructor(message: string, details: ErrorDetails) {
    const { code, status, param, requestId, retryAfterSeconds, fileColumns, cause } = details;
    super(message, { cause });
    this.code = code;
    this.status = status ?? null;
    this.param = param ?? null;
    this.requestId = requestId ?? null;
    this.retryAfterSeconds = retryAfterSeconds ?? null;
    this.fileColumns = fileColumns ?? null;
  }
}

export function unexpectedResponse({ url, status }: Response): CairnError {
  const message = `${url} answered ${status}, but not as Cairn does. Check the server's address.`;
  return new CairnError(message, { code: "unexpected_response", status });
}

export function connectionFailed(url: string, cause: unknown): CairnError {
  const inner = cause instanceof Error && cause.cause instanceof Error ? cause.cause : cause;
  const reason = inner instanceof Error && inner.message ? ` (${inner.message})` : "";
  return new CairnError(`The connection to ${url} failed${reason}.`, { code: "connection_failed", cause });
}

interface ErrorBody {
  error?: {
    code?: unknown;
    message?: unknown;
    param?: string | null;
    request_id?: string | null;
    file_columns?: string[];
  };
}

export async function errorOf(response: Response): Promise<CairnError> {
  const error = ((await response.json().catch(() => null)) as ErrorBody | null)?.error;
  if (typeof error?.code !== "string" || typeof error.message !== "string") return unexpectedResponse(response);
  const { code, message, param, request_id: requestId, file_columns: fileColumns } = error;
  const retryAfter = response.headers.get("retry-after") ?? "";
  const retryAfterSeconds = /^\d+$/.test(retryAfter) ? Number(retryAfter) : null;
  return new CairnError(message, { code, status: response.status, param, requestId, retryAfterSeconds, fileColumns });
}

/** A broken connection or a server's fault. One that said when to come back has been waited for already. */
export function mayPass(error: unknown): boolean {
  if (!(error instanceof CairnError) || error.retryAfterSeconds !== null) return false;
  return error.code === "connection_failed" || (error.status ?? 0) >= 500;
}
