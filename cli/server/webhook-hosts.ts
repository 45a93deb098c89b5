import { findBadHost } from "../../src/service/webhooks/hosts.ts";
import type { Settings } from "../settings.ts";
import { UserError } from "../user-error.ts";

/** The Worker passes over a bad entry, so it is refused here, where the operator sees it. */
export function assertWebhookHosts({ WEBHOOK_HOSTS }: Settings): void {
  const bad = findBadHost(WEBHOOK_HOSTS);
  if (bad) {
    throw new UserError(
      `WEBHOOK_HOSTS has "${bad}". Give hosts with no scheme, path or wildcard, as in app.example.com,localhost:3000.`,
    );
  }
}
