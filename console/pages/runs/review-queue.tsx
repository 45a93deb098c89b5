import { Inbox } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Run, RunSummary } from "../../../client/index.ts";
import { api } from "../../lib/key.ts";
import { FeedbackButtons, ReviewBadge } from "../../run/feedback.tsx";
import { VerificationBadge } from "../../run/labels.tsx";
import { EmptyState } from "../../ui/states.tsx";
import { type Column, PagedTable } from "../../ui/table.tsx";
import { RESULT_COLUMNS, runHref } from "./run-list.tsx";

export function ReviewQueue(): VNode {
  // A settled run keeps its row, so that the others do not move under the reviewer's hand.
  const [settled, setSettled] = useState<Record<string, Run>>({});
  const review = (run: RunSummary): VNode => {
    const saved = settled[run.id];
    if (saved) return <ReviewBadge run={saved} />;
    return <FeedbackButtons key={run.id} run={run} onSaved={(next) => setSettled({ ...settled, [run.id]: next })} />;
  };
  const columns: Column<RunSummary>[] = [
    ...RESULT_COLUMNS,
    { header: "Verification", cell: ({ verification }) => <VerificationBadge verification={verification} /> },
    { header: "Your verdict", cell: review },
  ];
  return (
    <PagedTable
      label="Runs that need review"
      columns={columns}
      load={(page) => api().runs.page({ needs_review: true, ...page })}
      rowHref={({ id }) => runHref(id)}
      empty={
        <EmptyState title="Nothing needs review" icon={Inbox}>
          A run waits here until someone gives feedback, if its solutions or its draft are unsettled, or if its evidence
          is too weak for the version's <code>min_verification</code> or <code>max_risk</code>.
        </EmptyState>
      }
    />
  );
}
