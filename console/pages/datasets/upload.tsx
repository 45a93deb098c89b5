import "./upload.css";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Dataset, Imported } from "../../../client/index.ts";
import { explainError, paramOf } from "../../lib/explain-error.ts";
import { api } from "../../lib/key.ts";
import { createStore } from "../../lib/store.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { Field, TextField } from "../../ui/field.tsx";
import { ErrorNotice, Loading } from "../../ui/states.tsx";
import { type Task, TaskSelect } from "../programs/task-select.tsx";
import { Preview } from "./preview.tsx";
import { type Picked, ReadOptionFields, readOptions } from "./read-options.tsx";
import { bytesOf, MOST_MEGABYTES, usePreview } from "./use-preview.ts";

/** Kept so that the dataset's page can show at once how the file was read. */
export const lastImport = createStore<Imported | null>(null);

function nameFor({ name }: File): string {
  const words = name
    .replace(/\.\w+$/, "")
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .match(/[A-Za-z0-9]+/g);
  return (words ?? ["dataset"]).join("-").slice(0, 64);
}

interface UploadProps {
  /** The dataset that the file's items are added to. Without it, they make a new one. */
  into?: Dataset;
  onDone: (name: string) => void;
  onClose: () => void;
}

export function UploadDialog({ into, onDone, onClose }: UploadProps): VNode {
  const [file, setFile] = useState<File>();
  const [typedName, setName] = useState<string>();
  const [task, setTask] = useState<Task>("general");
  const [picked, setPicked] = useState<Picked>({});
  const name = typedName ?? (file ? nameFor(file) : "");
  const options = readOptions(picked);
  const { datasets } = api();

  // A preview does not depend on the name, so it has one that is free.
  const preview = usePreview(
    file,
    (bytes) =>
      into
        ? datasets.previewAppend(into.name, bytes, options)
        : datasets.preview({ name: `preview.${Date.now()}`, task, ...options }, bytes),
    [task, options],
  );

  async function upload(cancelled: AbortSignal): Promise<void> {
    if (!file) return;
    const bytes = await bytesOf(file);
    const imported = await (into
      ? datasets.append(into.name, bytes, options)
      : datasets.import({ name: name.trim(), task, ...options }, bytes));
    // Dropping the request would not stop a server that has the whole file, so its work is undone instead.
    if (cancelled.aborted) return void (await datasets.delete(imported.name));
    lastImport.set(imported);
    onDone(imported.name);
  }

  function choose(chosen: File | undefined): void {
    setFile(chosen);
    setPicked({});
  }

  return (
    <Dialog
      title={into ? `Add a file to ${into.name}` : "Upload a dataset"}
      confirm="Import"
      blocked={Boolean(preview.error) && !explainError(preview.error).mayPass}
      undoes={!into}
      onConfirm={upload}
      onClose={onClose}
    >
      <Field
        label="File"
        hint={`CSV, TSV, JSON, JSON Lines or xlsx, up to ${MOST_MEGABYTES} MB. Every row is stored, or none is.`}
      >
        {(control) => (
          <input {...control} type="file" required onChange={(event) => choose(event.currentTarget.files?.[0])} />
        )}
      </Field>
      {!into && (
        <div class="fields">
          <TextField label="Dataset name" param="name" required value={name} onChange={setName} />
          <TaskSelect value={task} onChange={setTask} />
        </div>
      )}
      {file && (
        <>
          <ReadOptionFields
            columns={preview.columns}
            used={preview.data?.columns}
            picked={picked}
            onChange={setPicked}
            faulty={paramOf(preview.error)}
          />
          <ErrorNotice error={preview.error} />
          {preview.data ? <Preview preview={preview.data} /> : !preview.error && <Loading>Reading the file…</Loading>}
        </>
      )}
    </Dialog>
  );
}
