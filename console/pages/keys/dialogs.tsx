import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ApiKey, NewApiKey } from "../../../client/index.ts";
import { api, signedIn } from "../../lib/key.ts";
import { CheckboxGroup } from "../../ui/checkbox-group.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";
import { Notice } from "../../ui/states.tsx";

const SCOPES = {
  run: "Start, read, cancel and score runs. This is all that an app needs.",
  manage: "Change programs, datasets, evaluations, rollouts, webhooks and keys.",
};

/** The server tells only a key's last four characters. */
export function isInUse({ hint }: ApiKey): boolean {
  return signedIn.get().key?.endsWith(hint) ?? false;
}

export function NewKeyDialog({
  onCreated,
  onClose,
}: {
  onCreated: (key: NewApiKey) => void;
  onClose: () => void;
}): VNode {
  const [name, setName] = useState("");
  const [scopes, setScopes] = useState<ApiKey["scopes"]>(["run"]);
  async function create(): Promise<void> {
    if (scopes.length === 0) throw new Error("Choose at least one scope.");
    onCreated(await api().keys.create({ name: name.trim() || undefined, scopes }));
  }
  return (
    <Dialog title="New key" confirm="Create" onConfirm={create} onClose={onClose}>
      <TextField label="Name" hint="Optional. It says where the key is used." value={name} onChange={setName} />
      <CheckboxGroup label="Scopes" options={SCOPES} value={scopes} onChange={setScopes} />
    </Dialog>
  );
}

interface RevokeKeyProps {
  apiKey: ApiKey;
  all: ApiKey[];
  onRevoked: () => void;
  onClose: () => void;
}

export function RevokeKeyDialog({ apiKey, all, onRevoked, onClose }: RevokeKeyProps): VNode {
  const { id, name, hint } = apiKey;
  const isLastToManage = all.every((key) => key.id === id || !key.scopes.includes("manage"));
  return (
    <Dialog
      title={`Revoke ${name ?? `cairn_…${hint}`}?`}
      confirm="Revoke"
      danger
      onConfirm={() => api().keys.revoke(id).then(onRevoked)}
      onClose={onClose}
    >
      <p>
        It stops working at once, for good. {isInUse(apiKey) && "You are signed in with it, and will be signed out."}
      </p>
      {isLastToManage && (
        <Notice tone="warning">No other key has the scope manage. Only the server's admin could make another.</Notice>
      )}
    </Dialog>
  );
}
