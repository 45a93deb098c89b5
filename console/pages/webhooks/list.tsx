import { Plus, Webhook } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { route } from "../../../client/http.ts";
import type { NewWebhook, WebhookRequest } from "../../../client/index.ts";
import { api } from "../../lib/key.ts";
import { href } from "../../lib/router.ts";
import { useLoad } from "../../lib/use-load.ts";
import { Button } from "../../ui/button.tsx";
import { PageHeader } from "../../ui/page.tsx";
import { NewSecret } from "../../ui/secret.tsx";
import { EmptyState, Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { WebhookForm } from "./form.tsx";
import { lastDelivered, WebhookState } from "./state.tsx";

export function WebhookList(): VNode {
  const load = useLoad(() => api().webhooks.list(), []);
  const [creating, setCreating] = useState(false);
  const [created, setCreated] = useState<NewWebhook>();
  async function create(request: WebhookRequest): Promise<void> {
    setCreated(await api().webhooks.create(request));
    load.reload();
  }
  return (
    <>
      <PageHeader
        title="Webhooks"
        description="Cairn tells your app when a run, an evaluation or a rollout ends, so that it need not poll."
        actions={
          <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
            New webhook
          </Button>
        }
      />
      {created && (
        <NewSecret name="secret" secret={created.secret} onDone={() => setCreated(undefined)}>
          The receiver at {created.url} verifies each delivery with it, using any library for Standard Webhooks.
        </NewSecret>
      )}
      <Loaded load={load}>
        {(rows) => (
          <Table
            label="Webhooks"
            rows={rows}
            rowHref={({ id }) => href(route`/webhooks/${id}`)}
            columns={[
              { header: "URL", cell: ({ url }) => url, wide: true },
              { header: "Events", cell: ({ events }) => events.join(", "), wide: true },
              { header: "State", cell: (webhook) => <WebhookState webhook={webhook} /> },
              { header: "Last delivered", cell: lastDelivered },
            ]}
            empty={
              <EmptyState title="No webhooks yet" icon={Webhook}>
                Add your app's address, and choose the events to send there.
              </EmptyState>
            }
          />
        )}
      </Loaded>
      {creating && <WebhookForm onSave={create} onClose={() => setCreating(false)} />}
    </>
  );
}
