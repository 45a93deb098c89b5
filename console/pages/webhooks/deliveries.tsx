import { RotateCw, Send } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { route } from "../../../client/http.ts";
import type { Delivery, Webhook } from "../../../client/index.ts";
import { formatTime } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { href } from "../../lib/router.ts";
import { useAction } from "../../lib/use-action.ts";
import { StatusBadge } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { EmptyState, ErrorNotice } from "../../ui/states.tsx";
import { PagedTable } from "../../ui/table.tsx";
import { Tabs } from "../../ui/tabs.tsx";

const STATUSES = { "All deliveries": undefined, Pending: "pending", Failed: "failed" } as const;
type Tab = keyof typeof STATUSES;

const SECTIONS: Record<Delivery["type"], string | null> = {
  "run.finished": "runs",
  "run.needs_review": "runs",
  "evaluation.finished": "evaluations",
  "rollout.decided": "rollouts",
  "webhook.test": null,
};
const SOON_MS = 60_000;

export function Deliveries({ webhook, lastTest }: { webhook: Webhook; lastTest: string | undefined }): VNode {
  const { id, enabled } = webhook;
  const [tab, setTab] = useState<Tab>("All deliveries");
  const [retries, setRetries] = useState(0);
  const retry = useAction(async (delivery: Delivery) => {
    await api().webhooks.retry(id, delivery.id);
    setRetries(retries + 1);
  });
  const status = STATUSES[tab];
  return (
    <Tabs label="Deliveries" tabs={Object.keys(STATUSES) as Tab[]} current={tab} onChange={setTab}>
      <ErrorNotice error={retry.error} />
      <PagedTable
        key={tab}
        label="Deliveries"
        load={(page) => api().webhooks.deliveries(id, { ...page, status })}
        reloadOn={[enabled, webhook.last_delivered_at, lastTest, retries]}
        pollWhile={({ next_attempt_at }) => Date.parse(next_attempt_at ?? "") < Date.now() + SOON_MS}
        columns={[
          { header: "Event", cell: linkToSubject },
          { header: "Status", cell: (delivery) => <StatusBadge status={delivery.status} /> },
          { header: "Last try", cell: describeLastTry, wide: true },
          { header: "Tries", cell: ({ attempts }) => attempts, numeric: true },
          { header: "Next try", cell: ({ next_attempt_at }) => next_attempt_at && formatTime(next_attempt_at) },
          { header: "Time", cell: ({ created_at }) => formatTime(created_at) },
          {
            header: "Send again",
            cell: (delivery) => (
              <Button
                variant="quiet"
                icon={RotateCw}
                label="Send again"
                disabled={!enabled}
                onClick={() => retry.run(delivery)}
              />
            ),
          },
        ]}
        empty={
          <EmptyState title={status ? `No ${status} deliveries` : "No deliveries yet"} icon={Send}>
            {!status && "Send a test, or solve a problem in the Playground."}
          </EmptyState>
        }
      />
    </Tabs>
  );
}

function linkToSubject({ type, subject_id }: Delivery): ComponentChildren {
  const section = SECTIONS[type];
  return section ? <a href={href(route`/${section}/${subject_id}`)}>{type}</a> : type;
}

function describeLastTry({ error, response_status }: Delivery): string | null {
  return error ?? (response_status === null ? null : `The receiver answered ${response_status}.`);
}
