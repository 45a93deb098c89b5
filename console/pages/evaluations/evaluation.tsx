import { Download, Square } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { EvaluationSummary } from "../../../client/index.ts";
import { download } from "../../lib/download.ts";
import { formatCost, formatCount, formatTime } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { href } from "../../lib/router.ts";
import { useAction } from "../../lib/use-action.ts";
import { useLoad } from "../../lib/use-load.ts";
import { StatusBadge } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Card, Facts, PageHeader } from "../../ui/page.tsx";
import { ErrorNotice, Loaded, Notice } from "../../ui/states.tsx";
import { datasetPath } from "../datasets/links.ts";
import { Report } from "./report.tsx";
import { Results } from "./results.tsx";

export function EvaluationPage({ id }: { id: string }): VNode {
  const load = useLoad(() => api().evaluations.progress(id), [id], { pollWhile: ({ status }) => status === "running" });
  const [cancelling, setCancelling] = useState(false);
  const save = useAction(async () => download(`${id}.csv`, await api().evaluations.resultsCsv(id)));
  const action =
    load.data?.status === "running" ? (
      <Button icon={Square} onClick={() => setCancelling(true)}>
        Cancel the evaluation
      </Button>
    ) : (
      <Button icon={Download} busy={save.busy} onClick={save.run}>
        Export the results
      </Button>
    );
  return (
    <>
      <PageHeader
        title={load.data ? `Evaluation on ${load.data.dataset}` : "Evaluation"}
        description={<code>{id}</code>}
        back={{ href: href("/evaluations"), label: "Evaluations" }}
        actions={load.data && action}
      />
      <ErrorNotice error={save.error} />
      <Loaded load={load}>
        {(evaluation) => (
          <>
            <Progress evaluation={evaluation} />
            {(evaluation.done > 0 || evaluation.status !== "running") && (
              <Report
                key={evaluation.retries}
                id={id}
                concludes={evaluation.status !== "running"}
                onRetry={load.reload}
              />
            )}
            {evaluation.done > 0 && evaluation.status !== "running" && (
              <Results key={evaluation.retries} evaluation={evaluation} />
            )}
          </>
        )}
      </Loaded>
      {cancelling && (
        <Dialog
          title="Cancel the evaluation?"
          confirm="Stop its runs"
          danger
          onConfirm={() => api().evaluations.cancel(id).then(load.reload)}
          onClose={() => setCancelling(false)}
        >
          <p>The results so far are kept. You can retry the rest later.</p>
        </Dialog>
      )}
    </>
  );
}

function Progress({ evaluation }: { evaluation: EvaluationSummary }): VNode {
  const { status, stop_reason, error, dataset, split, item_count, done, total, spent, created_at } = evaluation;
  return (
    <>
      <Card>
        <Facts
          facts={{
            Status: <StatusBadge status={status} />,
            Dataset: (
              <>
                <a href={href(datasetPath(dataset))}>{dataset}</a> ({split})
              </>
            ),
            Items: formatCount(item_count),
            Runs: `${formatCount(done)} of ${formatCount(total)}`,
            Calls: formatCount(spent.calls),
            Tokens: formatCount(spent.tokens),
            Cost: spent.cost_usd ? formatCost(spent.cost_usd) : null,
            Started: formatTime(created_at),
          }}
        />
        {status === "running" && <progress aria-label="Runs done" value={done} max={total} />}
      </Card>
      {error && (
        <Notice tone="bad" title="The evaluation failed">
          {error.message} Put that right, then retry the runs that are missing.
        </Notice>
      )}
      {status === "incomplete" && (
        <Notice tone="warning" title="The budget ran out">
          It stopped at <code>{stop_reason}</code>. Retry with a larger budget to cover every item.
        </Notice>
      )}
    </>
  );
}
