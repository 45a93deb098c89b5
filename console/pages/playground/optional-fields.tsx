import { Plus, Upload, X } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Document } from "../../../src/engine/domain/document.ts";
import { useAction } from "../../lib/use-action.ts";
import { Button } from "../../ui/button.tsx";
import { TextArea, TextField } from "../../ui/field.tsx";
import { ErrorNotice } from "../../ui/states.tsx";
import { type Change, type Question, takesParts } from "./question.ts";
import { freeId, readDocument } from "./read-document.ts";

const TEXTS = [
  { name: "choices", label: "Choices", hint: "One on each line. The model sees them with letters.", rows: 3 },
  {
    name: "schema",
    label: "Answer schema",
    hint: "A JSON Schema that the answer must fit.",
    placeholder: '{"type": "object", "properties": {"total": {"type": "number"}}, "required": ["total"]}',
    mono: true,
    rows: 3,
  },
  {
    name: "draft",
    label: "Draft",
    hint: "An answer that you already have, with or without its working. Cairn checks it, and no model sees it.",
    rows: 1,
  },
] as const;

function Removable({
  what,
  onRemove,
  children,
}: {
  what: string;
  onRemove: () => void;
  children: ComponentChildren;
}): VNode {
  return (
    <div class="removable">
      {children}
      <Button variant="quiet" icon={X} label={`Remove ${what}`} onClick={onRemove} />
    </div>
  );
}

function Documents({ documents, change }: { documents: Document[]; change: Change }): ComponentChildren {
  return documents.map((document, index) => {
    const edit = (changes: Partial<Document>): void =>
      change({ documents: documents.with(index, { ...document, ...changes }) });
    return (
      <Removable
        key={index}
        what={`document ${index + 1}`}
        onRemove={() => change({ documents: documents.toSpliced(index, 1) })}
      >
        <div class="document">
          <TextArea
            label={`Document ${index + 1}`}
            param={`documents.${index}.text`}
            placeholder="Paste text, Markdown, JSON or a CSV table"
            required
            value={document.text}
            onChange={(text) => edit({ text })}
          />
          <TextField
            label="Its name"
            param={`documents.${index}.id`}
            required
            value={document.id}
            onChange={(id) => edit({ id })}
          />
        </div>
      </Removable>
    );
  });
}

/** The fields that were added to the problem, and the buttons that add more. */
export function OptionalFields({
  question,
  task,
  change,
}: {
  question: Question;
  task?: string;
  change: Change;
}): VNode {
  const { documents } = question;
  const picker = useRef<HTMLInputElement>(null);
  const upload = useAction(async (files: File[]) => {
    const all = [...documents];
    try {
      for (const file of files) all.push(await readDocument(file, all));
    } finally {
      change({ documents: all });
    }
  });
  const addable = TEXTS.filter(({ name }) => question[name] === null && (name === "draft" || takesParts(task)));
  const paste = (): void => change({ documents: [...documents, { id: freeId("document", documents), text: "" }] });
  return (
    <>
      <Documents documents={documents} change={change} />
      {TEXTS.map(({ name, ...field }) => {
        const value = question[name];
        return (
          value !== null && (
            <Removable key={name} what={`the ${field.label.toLowerCase()}`} onRemove={() => change({ [name]: null })}>
              <TextArea {...field} value={value} onChange={(text) => change({ [name]: text })} />
            </Removable>
          )
        );
      })}
      <div class="row additions small">
        {takesParts(task) && (
          <>
            <Button variant="quiet" icon={Plus} onClick={paste}>
              Paste a document
            </Button>
            <Button variant="quiet" icon={Upload} busy={upload.busy} onClick={() => picker.current?.click()}>
              Upload documents
            </Button>
          </>
        )}
        {addable.map(({ name, label }) => (
          <Button key={name} variant="quiet" icon={Plus} onClick={() => change({ [name]: "" })}>
            {label}
          </Button>
        ))}
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget }) => {
            upload.run([...(currentTarget.files ?? [])]);
            // The same file can then be chosen again.
            currentTarget.value = "";
          }}
        />
      </div>
      <ErrorNotice error={upload.error} />
    </>
  );
}
