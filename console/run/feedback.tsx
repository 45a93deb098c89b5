import { ThumbsDown, ThumbsUp } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Run, RunSummary } from "../../client/index.ts";
import { asText, formatTime } from "../lib/format.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Card, Facts } from "../ui/page.tsx";
import { FeedbackDialog } from "./feedback-dialog.tsx";

interface FeedbackProps {
  run: RunSummary;
  onSaved: (run: Run) => void;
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
          {run.needs_review && "The evidence is too weak to pass without a person. "}Was the result right?
        </p>
      )}
      <FeedbackButtons run={run} onSaved={onSaved} />
    </Card>
  );
}
