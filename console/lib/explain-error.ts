import { CairnError } from "../../client/index.ts";
import { FieldError } from "./form-words.ts";

export interface Explained {
  title: string;
  message: string;
  /** Whether the same request may work later. */
  mayPass: boolean;
  requestId?: string | null;
}

/** The field of the request that an error is about, as a dotted path. */
export function paramOf(error: unknown): string | null {
  return error instanceof CairnError || error instanceof FieldError ? error.param : null;
}

/** What went wrong, and what to do next. */
export function explainError(error: unknown): Explained {
  if (!(error instanceof CairnError)) {
    return {
      title: "That did not work",
      message: error instanceof Error ? error.message : String(error),
      mayPass: true,
    };
  }
  const { code, status, message, requestId } = error;
  if (code === "insufficient_scope") {
    const advice = "Sign out and sign in with one that has it, or ask whoever runs this server for one.";
    return { title: "This key may not do that", message: `${message} ${advice}`, mayPass: false };
  }
  if (code === "connection_failed") {
    const advice = "Check that it is running and that you are online, then try again.";
    return { title: "The server cannot be reached", message: advice, mayPass: true };
  }
  if (status === 429) {
    const advice = "Wait and try again, or ask whoever runs this server to raise the limit.";
    return { title: "A limit was reached", message: `${message} ${advice}`, mayPass: true };
  }
  if (status === 404) {
    return {
      title: "Not found",
      message: `${message} It may have been deleted, or be another tenant's.`,
      mayPass: false,
    };
  }
  if (status !== null && status >= 500) return { title: "The server failed", message, mayPass: true, requestId };
  return { title: "The request was refused", message, mayPass: false };
}
