import "./upload.css";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { CairnError, type Imported } from "../../../client/index.ts";
import { MAX_FILE_BYTES } from "../../../src/service/datasets/limits.ts";
import { api } from "../../lib/key.ts";
import { optionalText } from "../../lib/optional.ts";
import { navigate } from "../../lib/router.ts";
import { createStore } from "../../lib/store.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { Checkbox, Field, TextField } from "../../ui/field.tsx";
import { type Task, TaskSelect } from "../programs/task-select.tsx";
import { datasetPath } from "./links.ts";

/** Only an import's answer has its warnings, so it is kept for the dataset's page. */
export const lastImport = createStore<Imported | null>(null);

const MOST_MEGABYTES = MAX_FILE_BYTES / 2 ** 20;
const OPTIONS = [
  { param: "problem_column", label: "Problem column" },
  { param: "expected_column", label: "Expected column", hint: "Or none" },
  { param: "split_column", label: "Split column", hint: "Or none" },
  { param: "sheet", label: "Sheet", hint: "Of a workbook" },
];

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
  const [options, setOptions] = useState<Record<string, string>>({});
  const name = typedName ?? (file ? nameFor(file) : "");

  async function upload(): Promise<void> {
    if (!file) return;
    if (file.size > MAX_FILE_BYTES) throw new Error(`The file is over ${MOST_MEGABYTES} MB. Upload a part of it.`);
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Error("The file cannot be read. If you have changed it, choose it again.");
    });
    const named = naming ? Object.entries(options).map(([param, text]) => [param, optionalText(text)]) : [];
    try {
      const imported = await api().datasets.import(
        { name: name.trim(), task, ...Object.fromEntries(named) },
        new Uint8Array(bytes),
      );
      lastImport.set(imported);
      navigate(datasetPath(imported.name));
    } catch (error) {
      if (error instanceof CairnError && OPTIONS.some(({ param }) => param === error.param)) setNaming(true);
      throw error;
    }
  }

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
      {naming && (
        <div class="fields">
          {OPTIONS.map(({ param, ...field }) => (
            <TextField
              key={param}
              {...field}
              placeholder="Automatic"
              value={options[param] ?? ""}
              onChange={(text) => setOptions({ ...options, [param]: text })}
            />
          ))}
        </div>
      )}
    </Dialog>
  );
}
