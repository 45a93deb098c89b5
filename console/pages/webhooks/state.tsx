import type { VNode } from "preact";
import type { Webhook } from "../../../client/index.ts";
import { formatTime } from "../../lib/format.ts";
import { StatusBadge } from "../../ui/badge.tsx";

export function WebhookState({ webhook }: { webhook: Webhook }): VNode {
  return <StatusBadge status={webhook.enabled ? "on" : "off"} />;
}

export function lastDelivered({ last_delivered_at }: Webhook): string {
  return last_delivered_at ? formatTime(last_delivered_at) : "Never";
}
