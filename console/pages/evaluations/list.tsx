import { FlaskConical, Plus } from "lucide-preact";
import type { VNode } from "preact";
import { formatCount, formatTime } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { href } from "../../lib/router.ts";
import { SLOW_POLL_MS, useLoad } from "../../lib/use-load.ts";
import { StatusBadge } from "../../ui/badge.tsx";
import { LinkButton } from "../../ui/button.tsx";
import { PageHeader } from "../../ui/page.tsx";
import { EmptyState, Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { evaluationPath } from "./links.ts";

export function EvaluationList(): VNode {
  const load = useLoad(() => api().evaluations.list(), [], {
    pollWhile: (all) => all.some(({ status }) => status === "running"),
    pollMs: SLOW_POLL_MS,
  });
  return (
    <>
      <PageHeader
        title="Evaluations"
        description="Versions and strategies, compared on the same items."
        actions={
          <LinkButton variant="primary" icon={Plus} href={href("/evaluations/new")}>
            New evaluation
          </LinkButton>
        }
      />
      <Loaded load={load}>
        {(rows) => (
          <Table
            label="Evaluations"
            rows={rows}
            rowHref={({ id }) => href(evaluationPath(id))}
            columns={[
              { header: "Dataset", cell: ({ dataset, split }) => `${dataset} (${split})` },
              { header: "Arms", cell: ({ arms }) => arms.map(({ label }) => label).join(", "), wide: true },
              { header: "Status", cell: ({ status }) => <StatusBadge status={status} /> },
              {
                header: "Runs",
                cell: ({ done, total }) => `${formatCount(done)} of ${formatCount(total)}`,
                numeric: true,
              },
              { header: "Started", cell: ({ created_at }) => formatTime(created_at) },
            ]}
            empty={
              <EmptyState title="No evaluations yet" icon={FlaskConical}>
                Start one to learn which version or strategy is more accurate on your dataset, and what it costs.
              </EmptyState>
            }
          />
        )}
      </Loaded>
    </>
  );
}
