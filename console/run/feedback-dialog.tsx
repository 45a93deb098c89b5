import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { CairnError, type Run, type RunSummary } from "../../client/index.ts";
import { asText } from "../lib/format.ts";
import { api } from "../lib/key.ts";
import { useLoad } from "../lib/use-load.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Checkbox, Select, TextArea, TextField } from "../ui/field.tsx";
import { Notice } from "../ui/states.tsx";

interface FeedbackDialogProps {
  run: RunSummary;
  score: number;
  onSaved: (run: Run) => void;
  onClose: () => void;
}

const unlessBlank = (text: string): string | undefined => (text.trim() ? text : undefined);

async function removeCase(dataset: string, id: string): Promise<void> {
  try {
    await api().datasets.deleteItem(dataset, id);
  } catch (error) {
    if (!(error instanceof CairnError && error.status === 404)) throw error;
  }
}

/** Feedback is replaced whole, so the form starts from what was saved. */
export function FeedbackDialog({ run, score, onSaved, onClose }: FeedbackDialogProps): VNode {
  const saved = run.feedback;
  // The right answer that went with the opposite verdict cannot be right under this one.
  const savedExpected = saved && (saved.score === 1) === (score === 1) ? saved.expected : null;
  const savedText = savedExpected === null ? "" : asText(savedExpected);
  const [expected, setExpected] = useState(savedText);
  const [comment, setComment] = useState(saved?.comment ?? "");
  const [reviewer, setReviewer] = useState(saved?.reviewer ?? "");
  const [chosen, choose] = useState<string>();
  const [removes, setRemoves] = useState(true);

  // A key that only runs cannot list datasets or remove their items, but it can correct its case.
  const { data: datasets } = useLoad(() => api().datasets.list(), []);
  const holder = datasets?.every(({ name }) => name !== saved?.dataset) ? undefined : (saved?.dataset ?? undefined);
  const offered =
    datasets?.map(({ name, task }) => ({ value: name, label: `${name} (${task})` })) ?? [holder ?? []].flat();
  const dataset = chosen ?? holder ?? "";
  const left = holder === dataset ? undefined : holder;

  async function save(): Promise<void> {
    const scored = await api().runs.feedback(run.id, {
      score,
      // JSON that was not touched stays JSON.
      expected: expected === savedText ? (savedExpected as string | null) : unlessBlank(expected),
      comment: unlessBlank(comment),
      reviewer: unlessBlank(reviewer),
      dataset: unlessBlank(dataset),
    });
    if (left && datasets && removes && saved?.item_id) await removeCase(left, saved.item_id);
    onSaved(scored);
  }

  return (
    <Dialog
      title={score === 1 ? "Mark as right" : "Mark as wrong"}
      confirm="Save feedback"
      onConfirm={save}
      onClose={onClose}
    >
      {score < 1 && (
        <TextArea label="The right answer" param="expected" rows={1} value={expected} onChange={setExpected} />
      )}
      <TextArea label="Comment" rows={2} value={comment} onChange={setComment} />
      <TextField label="Your name" param="reviewer" value={reviewer} onChange={setReviewer} />
      {offered.length > 0 && (
        <Select
          label="Add the case to a dataset"
          param="dataset"
          hint={holder === dataset && `The case is in ${holder} already. Saving corrects that item.`}
          value={dataset}
          onChange={choose}
          options={[{ value: "", label: "No dataset" }, ...offered]}
        />
      )}
      {left && datasets && <Checkbox label={`Remove its item from ${left}`} checked={removes} onChange={setRemoves} />}
      {left && !datasets && (
        <Notice tone="warning">
          Its item stays in {left} as it is. Removing it takes a key with the scope manage.
        </Notice>
      )}
    </Dialog>
  );
}
