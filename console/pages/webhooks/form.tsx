import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Webhook, WebhookRequest } from "../../../client/index.ts";
import { EVENTS } from "../../../src/service/common/webhook-events.ts";
import { CheckboxGroup } from "../../ui/checkbox-group.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";

interface WebhookFormProps {
  /** Without it, the form makes a new one. */
  webhook?: Webhook;
  onSave: (request: WebhookRequest) => Promise<void>;
  onClose: () => void;
}

export function WebhookForm({ webhook, onSave, onClose }: WebhookFormProps): VNode {
  const [url, setUrl] = useState(webhook?.url ?? "");
  const [events, setEvents] = useState<Webhook["events"]>(webhook?.events ?? ["run.finished"]);
  return (
    <Dialog
      title={webhook ? "Edit the webhook" : "New webhook"}
      confirm={webhook ? "Save" : "Create"}
      onConfirm={() => onSave({ url: url.trim(), events })}
      onClose={onClose}
    >
      <TextField
        label="URL"
        hint="Its host must be in the server's setting WEBHOOK_HOSTS."
        placeholder="https://app.example.com/webhooks"
        required
        value={url}
        onChange={setUrl}
      />
      <CheckboxGroup label="Events" options={EVENTS} value={events} onChange={setEvents} />
    </Dialog>
  );
}
