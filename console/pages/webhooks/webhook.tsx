import { Pencil, Power, Send, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Delivery, Webhook, WebhookPatch } from "../../../client/index.ts";
import { formatTime } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { href, navigate } from "../../lib/router.ts";
import { useAction } from "../../lib/use-action.ts";
import { SLOW_POLL_MS, useLoad } from "../../lib/use-load.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Card, Facts, PageHeader } from "../../ui/page.tsx";
import { ErrorNotice, Loaded, Notice } from "../../ui/states.tsx";
import { Deliveries } from "./deliveries.tsx";
import { WebhookForm } from "./form.tsx";
import { lastDelivered, WebhookState } from "./state.tsx";

export function WebhookPage({ id }: { id: string }): VNode {
  const load = useLoad(() => api().webhooks.get(id), [id], {
    pollWhile: ({ enabled }) => enabled,
    pollMs: SLOW_POLL_MS,
  });
  const [asked, setAsked] = useState<"edit" | "switch" | "delete">();
  const [tested, setTested] = useState<Delivery>();
  const test = useAction(async () => {
    setTested(undefined);
    setTested(await api().webhooks.test(id));
  });
  const update = (patch: WebhookPatch): Promise<void> => api().webhooks.update(id, patch).then(load.reload);
  const erase = (): Promise<void> =>
    api()
      .webhooks.delete(id)
      .then(() => navigate("/webhooks"));
  const close = (): void => setAsked(undefined);
  const webhook = load.data;
  return (
    <>
      <PageHeader
        title="Webhook"
        description={<code>{id}</code>}
        back={{ href: href("/webhooks"), label: "Webhooks" }}
        actions={
          webhook && (
            <>
              <Button icon={Send} busy={test.busy} onClick={test.run}>
                Send a test
              </Button>
              <Button icon={Pencil} onClick={() => setAsked("edit")}>
                Edit
              </Button>
              <Button
                variant={webhook.enabled ? "secondary" : "primary"}
                icon={Power}
                onClick={() => setAsked("switch")}
              >
                {webhook.enabled ? "Switch off" : "Switch on"}
              </Button>
              <Button icon={Trash2} onClick={() => setAsked("delete")}>
                Delete
              </Button>
            </>
          )
        }
      />
      <ErrorNotice error={test.error} />
      {tested && (
        <Notice tone={tested.error ? "bad" : "good"} title={tested.error ? "The test failed" : "The test arrived"}>
          {tested.error ?? `The receiver answered ${tested.response_status}.`}
        </Notice>
      )}
      <Loaded load={load}>
        {(webhook) => (
          <>
            <Summary webhook={webhook} />
            <Deliveries webhook={webhook} lastTest={tested?.id} />
          </>
        )}
      </Loaded>
      {asked === "edit" && webhook && <WebhookForm webhook={webhook} onSave={update} onClose={close} />}
      {asked === "switch" && webhook && <SwitchDialog webhook={webhook} onSwitch={update} onClose={close} />}
      {asked === "delete" && (
        <Dialog title="Delete the webhook?" confirm="Delete" danger onConfirm={erase} onClose={close}>
          <p>Its secret and its deliveries go with it. Those that are pending are never sent.</p>
        </Dialog>
      )}
    </>
  );
}

function Summary({ webhook }: { webhook: Webhook }): VNode {
  return (
    <>
      {!webhook.enabled && (
        <Notice tone="warning" title="This webhook is off">
          {webhook.disabled_reason} New events are not kept for it. Its pending deliveries wait until it is on again.
        </Notice>
      )}
      <Card>
        <Facts
          facts={{
            URL: webhook.url,
            State: <WebhookState webhook={webhook} />,
            Events: webhook.events.join(", "),
            "Last delivered": lastDelivered(webhook),
            Created: formatTime(webhook.created_at),
          }}
        />
      </Card>
    </>
  );
}

interface SwitchDialogProps {
  webhook: Webhook;
  onSwitch: (patch: WebhookPatch) => Promise<void>;
  onClose: () => void;
}

function SwitchDialog({ webhook, onSwitch, onClose }: SwitchDialogProps): VNode {
  // A poll must not turn the question round while it is open.
  const [enabled] = useState(!webhook.enabled);
  const label = enabled ? "Switch on" : "Switch off";
  return (
    <Dialog title={`${label} the webhook?`} confirm={label} onConfirm={() => onSwitch({ enabled })} onClose={onClose}>
      <p>
        {enabled
          ? "Its pending deliveries are sent at once. Events from while it was off are not."
          : "Events from while it is off are never sent. Its pending deliveries wait until it is on again."}
      </p>
    </Dialog>
  );
}
