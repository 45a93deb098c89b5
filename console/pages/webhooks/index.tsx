import { Webhook } from "lucide-preact";
import type { Section } from "../../app/section.ts";
import { WebhookList } from "./list.tsx";
import { WebhookPage } from "./webhook.tsx";

export const WEBHOOKS: Section = {
  label: "Webhooks",
  icon: Webhook,
  routes: [
    { path: "/webhooks", render: () => <WebhookList /> },
    { path: "/webhooks/:id", render: (id) => <WebhookPage id={id} /> },
  ],
};
