import type { Env } from "../common/env.ts";
import type { DeliveryRow, WebhookRow } from "../db/tables/webhooks.ts";
import { refusalOf } from "./hosts.ts";
import { signedHeaders } from "./signature.ts";

const TIMEOUT_SECONDS = 15;

/** How a try went. `error` is null if it was delivered. */
export type Outcome = Pick<DeliveryRow, "response_status" | "error">;

export function unanswered(error: string): Outcome {
  return { response_status: null, error };
}

/** One try. Only the status of the response is read, so a webhook cannot be used to fetch a page. */
export async function post(
  env: Env,
  { url, secret }: WebhookRow,
  { id, type, created_at }: Pick<DeliveryRow, "id" | "type" | "created_at">,
  data: object,
): Promise<Outcome> {
  // The operator may have taken the host off the list since the webhook was made.
  const refusal = refusalOf(url, env.WEBHOOK_HOSTS);
  if (refusal) return unanswered(refusal);
  const body = JSON.stringify({ type, timestamp: created_at, data });
  const headers = {
    "content-type": "application/json",
    "user-agent": "Cairn",
    ...(await signedHeaders(secret, id, body)),
  };
  // A timer that is left running would keep the sender's object awake, and billed.
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_SECONDS * 1000);
  try {
    const response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal: timeout.signal });
    await response.body?.cancel().catch(() => {});
    return { response_status: response.status, error: response.ok ? null : faultOf(response.status) };
  } catch {
    return unanswered(
      timeout.signal.aborted
        ? `The receiver did not answer within ${TIMEOUT_SECONDS} seconds.`
        : "The connection to the receiver failed.",
    );
  } finally {
    clearTimeout(timer);
  }
}

function faultOf(status: number): string {
  return `The receiver answered ${status}${status >= 300 && status < 400 ? ", and no redirect is followed" : ""}.`;
}
