import { Download, FlaskConical, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Dataset } from "../../../client/index.ts";
import { describeReading } from "../../../src/service/datasets/describe-reading.ts";
import { download } from "../../lib/download.ts";
import { formatCount, formatTime, plural } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { href, navigate } from "../../lib/router.ts";
import { useAction } from "../../lib/use-action.ts";
import { useLoad } from "../../lib/use-load.ts";
import { Button, LinkButton } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Checkbox } from "../../ui/field.tsx";
import { Card, Facts, PageHeader } from "../../ui/page.tsx";
import { ErrorNotice, Loaded, Notice } from "../../ui/states.tsx";
import { Items } from "./items.tsx";
import { ImportWarnings } from "./read-options.tsx";
import { lastImport } from "./upload.tsx";

export function DatasetPage({ name }: { name: string }): VNode {
  const load = useLoad(() => api().datasets.get(name), [name]);
  const [deleting, setDeleting] = useState(false);
  const save = useAction(async () => download(`${name}.csv`, await api().datasets.export(name)));
  const remove = (): Promise<void> =>
    api()
      .datasets.delete(name)
      .then(() => navigate("/datasets"));
  const actions = (
    <>
      <Button variant="quiet" icon={Trash2} label="Delete the dataset" onClick={() => setDeleting(true)} />
      <Button icon={Download} busy={save.busy} onClick={save.run}>
        Export
      </Button>
      <LinkButton variant="primary" icon={FlaskConical} href={href("/evaluations/new", { dataset: name })}>
        Evaluate
      </LinkButton>
    </>
  );
  return (
    <>
      <PageHeader title={name} back={{ href: href("/datasets"), label: "Datasets" }} actions={load.data && actions} />
      <ErrorNotice error={save.error} />
      <Loaded load={load}>{(dataset) => <Details dataset={dataset} onChange={load.reload} />}</Loaded>
      {deleting && (
        <Dialog title={`Delete ${name}?`} confirm="Delete" danger onConfirm={remove} onClose={() => setDeleting(false)}>
          <p>
            This cannot be undone. Evaluations keep their copies of its items, and versions keep the demos made from
            them.
          </p>
        </Dialog>
      )}
    </>
  );
}

function Details({ dataset, onChange }: { dataset: Dataset; onChange: () => void }): VNode {
  const { id, name, task, item_count, splits, created_at, reading, accepts_feedback } = dataset;
  const imported = lastImport.use();
  const toggle = useAction(() => api().datasets.update(name, { accepts_feedback: !accepts_feedback }).then(onChange));
  return (
    <>
      {imported?.id === id && (
        <div class="stack tight">
          <Notice tone="good" title={`Imported ${plural(imported.added, "item")}`}>
            {describeReading(imported.reading)}
          </Notice>
          <ImportWarnings warnings={imported.warnings} />
        </div>
      )}
      <Card>
        <Facts
          facts={{
            Task: task,
            Items: formatCount(item_count),
            Train: formatCount(splits.train),
            Val: formatCount(splits.val),
            Test: formatCount(splits.test),
            Created: formatTime(created_at),
          }}
        />
        <Checkbox
          label="Any key that runs may add items through feedback"
          checked={accepts_feedback}
          onChange={() => toggle.run()}
        />
        <ErrorNotice error={toggle.error} />
        {reading && imported?.id !== id && (
          <details>
            <summary>How its file was read</summary>
            <div class="stack tight">
              <p>{describeReading(reading)}</p>
              <ImportWarnings warnings={reading.warnings} />
            </div>
          </details>
        )}
      </Card>
      <Items dataset={dataset} onChange={onChange} />
    </>
  );
}
