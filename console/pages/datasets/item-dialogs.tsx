import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Item, ItemPatch } from "../../../client/index.ts";
import { isJsonObject, tryParseJson } from "../../../src/lib/json.ts";
import { asText, formatTime } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { readProblem } from "../../run/problem.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { Select, TextArea } from "../../ui/field.tsx";
import { LongText } from "../../ui/long-text.tsx";
import { showExpected, showProblem } from "./show-item.ts";

interface Props {
  dataset: string;
  onSaved: (warnings?: string[]) => void;
  onClose: () => void;
}

type Typed = Record<"problem" | "expected" | "split", string>;

const SPLITS = ["train", "val", "test"];

function readExpected(typed: string): ItemPatch["expected"] {
  const json = tryParseJson(typed);
  return typed.trim() === "" ? null : isJsonObject(json) ? json : typed;
}

/** The server reads one new item as it reads a file, and so names its row. */
const withoutRow = (message: string): string => message.replace(/^Row 1 \(line 1\): /, "");

function ItemFields({
  typed,
  onChange,
  isNew,
}: {
  typed: Typed;
  onChange: (typed: Typed) => void;
  isNew?: boolean;
}): VNode {
  const field = (param: keyof Typed) => ({
    param,
    value: typed[param],
    onChange: (value: string) => onChange({ ...typed, [param]: value }),
  });
  return (
    <>
      <TextArea label="Problem" required mono={typed.problem.startsWith("{")} {...field("problem")} />
      <TextArea
        label="Expected answer"
        hint="Leave it empty if a check grades the item."
        rows={1}
        {...field("expected")}
      />
      <Select
        label="Split"
        options={isNew ? [{ value: "", label: "Automatic" }, ...SPLITS] : SPLITS}
        {...field("split")}
      />
    </>
  );
}

export function AddItemDialog({ dataset, onSaved, onClose }: Props): VNode {
  const [typed, setTyped] = useState<Typed>({ problem: "", expected: "", split: "" });
  async function add(): Promise<void> {
    const split = (typed.split as Item["split"] | "") || undefined;
    const item = { problem: readProblem(typed.problem), expected: readExpected(typed.expected), split };
    try {
      onSaved((await api().datasets.append(dataset, [item])).warnings.map(withoutRow));
    } catch (error) {
      if (error instanceof Error) error.message = withoutRow(error.message);
      throw error;
    }
  }
  return (
    <Dialog title="Add an item" confirm="Add" onConfirm={add} onClose={onClose}>
      <ItemFields typed={typed} onChange={setTyped} isNew />
    </Dialog>
  );
}

export function EditItemDialog({ dataset, item, onSaved, onClose }: Props & { item: Item }): VNode {
  const stored: Typed = {
    problem: asText(item.problem, 2),
    expected: item.expected === null ? "" : asText(showExpected(item.expected), 2),
    split: item.split,
  };
  const [typed, setTyped] = useState(stored);

  async function save(): Promise<void> {
    // What was not touched is not sent, so it cannot be read in another way than it was stored.
    const patch: ItemPatch = {};
    if (typed.problem !== stored.problem) patch.problem = readProblem(typed.problem);
    if (typed.expected !== stored.expected) patch.expected = readExpected(typed.expected);
    if (typed.split !== stored.split) patch.split = typed.split as Item["split"];
    if (Object.keys(patch).length === 0) return;
    await api().datasets.editItem(dataset, item.id, patch);
    onSaved();
  }

  return (
    <Dialog title="Edit the item" confirm="Save" onConfirm={save} onClose={onClose}>
      <ItemFields typed={typed} onChange={setTyped} />
      <p class="muted small">
        {item.added_by && `The key ${item.added_by} added it. `}
        {item.edited_at && `It was last edited ${formatTime(item.edited_at)}. `}
        Earlier evaluations and demos keep their own copy.
      </p>
    </Dialog>
  );
}

export function RemoveItemDialog({ dataset, item, onSaved, onClose }: Props & { item: Item }): VNode {
  async function remove(): Promise<void> {
    const { held_by } = await api().datasets.deleteItem(dataset, item.id);
    onSaved(held_by.map(({ program, version }) => `${program}@${version} still has the removed item as a demo.`));
  }
  return (
    <Dialog title="Remove the item?" confirm="Remove" danger onConfirm={remove} onClose={onClose}>
      <LongText value={showProblem(item.problem)} />
      <p class="muted small">This cannot be undone. Earlier evaluations and demos keep their own copy.</p>
    </Dialog>
  );
}
