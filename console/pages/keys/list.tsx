import { Plus, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ApiKey, NewApiKey } from "../../../client/index.ts";
import { formatTime } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { useLoad } from "../../lib/use-load.ts";
import { Badge } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { PageHeader } from "../../ui/page.tsx";
import { NewSecret } from "../../ui/secret.tsx";
import { Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { isInUse, NewKeyDialog, RevokeKeyDialog } from "./dialogs.tsx";

export function KeyList(): VNode {
  const load = useLoad(() => api().keys.list(), []);
  const [creating, setCreating] = useState(false);
  const [created, setCreated] = useState<NewApiKey>();
  const [revoking, setRevoking] = useState<ApiKey>();
  function show(key: NewApiKey): void {
    setCreated(key);
    load.reload();
  }
  return (
    <>
      <PageHeader
        title="Keys"
        description="Give each app a key of its own, so that you can revoke it alone."
        actions={
          <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
            New key
          </Button>
        }
      />
      {created && (
        <NewSecret name="key" secret={created.api_key} onDone={() => setCreated(undefined)}>
          An app sends it in the header <code>Authorization: Bearer KEY</code>.
        </NewSecret>
      )}
      <Loaded load={load}>
        {(keys) => (
          <Table
            label="Keys"
            rows={keys}
            columns={[
              { header: "Name", cell: showName, wide: true },
              { header: "Key", cell: ({ hint }) => <code>cairn_…{hint}</code> },
              { header: "Scopes", cell: ({ scopes }) => scopes.join(", ") },
              { header: "Created", cell: ({ created_at }) => formatTime(created_at) },
              {
                header: "Revoke",
                cell: (key) => (
                  <Button variant="quiet" icon={Trash2} label="Revoke the key" onClick={() => setRevoking(key)} />
                ),
              },
            ]}
          />
        )}
      </Loaded>
      {creating && <NewKeyDialog onCreated={show} onClose={() => setCreating(false)} />}
      {revoking && (
        <RevokeKeyDialog
          apiKey={revoking}
          all={load.data ?? []}
          onRevoked={load.reload}
          onClose={() => setRevoking(undefined)}
        />
      )}
    </>
  );
}

function showName(key: ApiKey): VNode {
  return (
    <>
      {key.name ?? <span class="muted">No name</span>} {isInUse(key) && <Badge tone="info">Signed in here</Badge>}
    </>
  );
}
