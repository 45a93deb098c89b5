import { hashJson } from "../../lib/json.ts";
import type { Marking } from "../../service/runs/is-retry.ts";
import { keyForKeyless } from "../../service/runs/retries.ts";
import type { Caller } from "../../service/tenants/caller.ts";
import type { AppContext } from "../context.ts";
import type { SharedFields } from "./fields.ts";

/** Stands in for the Idempotency-Key that no client sends by itself. A retry repeats all that is hashed here. */
export function keyForRetries(c: AppContext, caller: Caller, body: SharedFields): Promise<string> {
  const agent = c.req.header("User-Agent") ?? "";
  return keyForKeyless(caller, {
    fingerprint: hashJson([caller.actor, agent, c.req.path, body]),
    marking: markingOf(agent, c.req.header("X-Stainless-Retry-Count")),
    isStreamed: body.stream === true,
  });
}

/** The official clients count their tries. LangChain sends their header too, but with 0 on every try. */
function markingOf(agent: string, retryCount: string | undefined): Marking {
  if (Number(retryCount) > 0) return "retry";
  return retryCount === "0" && /^(?:Async)?OpenAI\//.test(agent) ? "first" : "unmarked";
}
