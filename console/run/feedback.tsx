import { ThumbsDown, ThumbsUp } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Run, RunSummary } from "../../client/index.ts";
import { asText, formatTime } from "../lib/format.ts";
import { api } from "../lib/key.ts";
import { useLoad } from "../lib/use-load.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Select, TextArea, TextField } from "../ui/field.tsx";
import { Card, Facts } from "../ui/page.tsx";

interface FeedbackProps {
  run: RunSummary;
  onSaved: (run: Run) => void;
}

function FeedbackDialog({
  run,
  score,
  onSaved,
  onClose,
}: FeedbackProps & { score: number; onClose: () => void }): VNode {
  const [expected, setExpected] = useState("");
  const [comment, setComment] = useState("");
  const [reviewer, setReviewer] = useState("");
  const [dataset, setDataset] = useState("");
  // A key that only runs cannot list datasets, and is then offered none.
  const { data: datasets = [] } = useLoad(() => api().datasets.list(), []);
  async function save(): Promise<void> {
    const given = Object.entries({ expected, comment, reviewer, dataset }).filter(([, text]) => text.trim());
    onSaved(await api().runs.feedback(run.id, { score, ...Object.fromEntries(given) }));
  }
  return (
    <Dialog
      title={score === 1 ? "Mark as right" : "Mark as wrong"}
      confirm="Save feedback"
      onConfirm={save}
      onClose={onClose}
    >
      {score < 1 && <TextArea label="The right answer" rows={1} value={expected} onChange={setExpected} />}
      <TextArea label="Comment" rows={2} value={comment} onChange={setComment} />
      <TextField label="Your name" value={reviewer} onChange={setReviewer} />
      {datasets.length > 0 && (
        <Select
          label="Add the case to a dataset"
          value={dataset}
          onChange={setDataset}
          options={[
            { value: "", label: "No dataset" },
            ...datasets.map(({ name, task }) => ({ value: name, label: `${name} (${task})` })),
          ]}
        />
      )}
    </Dialog>
  );
}

export function FeedbackButtons(props: FeedbackProps): VNode {
  const [score, setScore] = useState<number>();
  return (
    <div class="row">
      <Button icon={ThumbsUp} onClick={() => setScore(1)}>
        Right
      </Button>
      <Button icon={ThumbsDown} onClick={() => setScore(0)}>
        Wrong
      </Button>
      {score !== undefined && <FeedbackDialog {...props} score={score} onClose={() => setScore(undefined)} />}
    </div>
  );
}

export function ReviewBadge({ run: { needs_review, feedback } }: { run: RunSummary }): VNode | null {
  if (needs_review) return <Badge tone="warning">Needs review</Badge>;
  if (!feedback) return null;
  if (feedback.score === 1) return <Badge tone="good">Marked right</Badge>;
  return feedback.score === 0 ? <Badge tone="bad">Marked wrong</Badge> : <Badge>Scored {feedback.score}</Badge>;
}

export function Feedback({ run, onSaved }: FeedbackProps): VNode {
  const { feedback } = run;
  return (
    <Card title="Feedback" actions={<ReviewBadge run={run} />}>
      {feedback ? (
        <Facts
          facts={{
            "The right answer": feedback.expected === null ? null : asText(feedback.expected),
            Comment: feedback.comment,
            By: feedback.reviewer,
            "Added to": feedback.dataset,
            Given: formatTime(feedback.created_at),
          }}
        />
      ) : (
        <p class="muted">
          {run.needs_review && "This run ended less verified than its version asks for. "}Was the result right?
        </p>
      )}
      <FeedbackButtons run={run} onSaved={onSaved} />
    </Card>
  );
}
