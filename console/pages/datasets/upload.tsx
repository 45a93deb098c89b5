import "./upload.css";
import { Eye } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { CairnError, type Imported, type ImportPreview } from "../../../client/index.ts";
import { MAX_FILE_BYTES } from "../../../src/service/datasets/limits.ts";
import type { ImportOptions } from "../../../src/service/datasets/schemas.ts";
import { api } from "../../lib/key.ts";
import { navigate } from "../../lib/router.ts";
import { createStore } from "../../lib/store.ts";
import { useAction } from "../../lib/use-action.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Checkbox, Field, TextField } from "../../ui/field.tsx";
import { ErrorNotice } from "../../ui/states.tsx";
import { type Task, TaskSelect } from "../programs/task-select.tsx";
import { datasetPath } from "./links.ts";
import { Preview } from "./preview.tsx";
import { isReadOption, ReadOptionFields, readOptions, type TypedOptions } from "./read-options.tsx";

/** Kept so that the dataset's page can show at once how the file was read. */
export const lastImport = createStore<Imported | null>(null);

const MOST_MEGABYTES = MAX_FILE_BYTES / 2 ** 20;

function nameFor({ name }: File): string {
  const words = name
    .replace(/\.\w+$/, "")
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .match(/[A-Za-z0-9]+/g);
  return (words ?? ["dataset"]).join("-").slice(0, 64);
}

export function UploadDialog({ onClose }: { onClose: () => void }): VNode {
  const [file, setFile] = useState<File>();
  const [typedName, setName] = useState<string>();
  const [task, setTask] = useState<Task>("general");
  const [naming, setNaming] = useState(false);
  const [options, setOptions] = useState<TypedOptions>({});
  const name = typedName ?? (file ? nameFor(file) : "");

  async function send<Result>(request: (query: ImportOptions, bytes: Uint8Array) => Promise<Result>): Promise<Result> {
    if (!file) throw new Error("Choose a file.");
    if (file.size > MAX_FILE_BYTES) throw new Error(`The file is over ${MOST_MEGABYTES} MB. Upload a part of it.`);
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Error("The file cannot be read. If you have changed it, choose it again.");
    });
    try {
      return await request({ name: name.trim(), task, ...(naming && readOptions(options)) }, new Uint8Array(bytes));
    } catch (error) {
      if (error instanceof CairnError && isReadOption(error.param)) setNaming(true);
      throw error;
    }
  }

  async function upload(): Promise<void> {
    const imported = await send((query, bytes) => api().datasets.import(query, bytes));
    lastImport.set(imported);
    navigate(datasetPath(imported.name));
  }

  // A preview is shown only for as long as it is of what would be uploaded.
  const setting = JSON.stringify([file?.name, file?.lastModified, file?.size, task, naming && options]);
  const [tried, setTried] = useState<{ setting: string; preview: ImportPreview }>();
  const tryOut = useAction(async () =>
    setTried({ setting, preview: await send((query, bytes) => api().datasets.preview(query, bytes)) }),
  );

  return (
    <Dialog title="Upload a dataset" confirm="Upload" onConfirm={upload} onClose={onClose}>
      <Field
        label="File"
        hint={`CSV, TSV, JSON, JSON Lines or xlsx, up to ${MOST_MEGABYTES} MB. Every row is stored, or none is.`}
      >
        {(control) => (
          <input {...control} type="file" required onChange={(event) => setFile(event.currentTarget.files?.[0])} />
        )}
      </Field>
      <div class="fields">
        <TextField label="Dataset name" required value={name} onChange={setName} />
        <TaskSelect value={task} onChange={setTask} />
      </div>
      <Checkbox label="Name the columns myself" checked={naming} onChange={setNaming} />
      {naming && <ReadOptionFields typed={options} onChange={setOptions} />}
      <div class="row">
        <Button icon={Eye} busy={tryOut.busy} onClick={tryOut.run}>
          Preview
        </Button>
      </div>
      <ErrorNotice error={tryOut.error} />
      {tried?.setting === setting && <Preview preview={tried.preview} />}
    </Dialog>
  );
}
