import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Item, ItemPatch } from "../../../client/index.ts";
import { isJsonObject, tryParseJson } from "../../../src/lib/json.ts";
import { asText, formatTime } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { readProblem } from "../../run/problem.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { Select, TextArea } from "../../ui/field.tsx";
import { showExpected } from "./show-item.ts";

interface Props {
  dataset: string;
  item: Item;
  onSaved: () => void;
  onClose: () => void;
}

function readExpected(typed: string): ItemPatch["expected"] {
  const json = tryParseJson(typed);
  return typed.trim() === "" ? null : isJsonObject(json) ? json : typed;
}

export function EditItemDialog({ dataset, item, onSaved, onClose }: Props): VNode {
  const stored = {
    problem: asText(item.problem, 2),
    expected: item.expected === null ? "" : asText(showExpected(item.expected), 2),
    split: item.split as string,
  };
  const [typed, setTyped] = useState(stored);
  const field = (name: keyof typeof stored) => ({
    value: typed[name],
    onChange: (value: string) => setTyped({ ...typed, [name]: value }),
  });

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
      <TextArea label="Problem" required mono={typeof item.problem !== "string"} {...field("problem")} />
      <TextArea
        label="Expected answer"
        hint="Leave it empty if a check grades the item."
        rows={1}
        {...field("expected")}
      />
      <Select label="Split" options={["train", "val", "test"]} {...field("split")} />
      <p class="muted small">
        {item.added_by && `The key ${item.added_by} added it. `}
        {item.edited_at && `It was last edited ${formatTime(item.edited_at)}. `}
        Earlier evaluations and demos keep their own copy.
      </p>
    </Dialog>
  );
}
