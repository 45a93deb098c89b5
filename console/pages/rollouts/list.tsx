import { Split } from "lucide-preact";
import type { VNode } from "preact";
import { formatCount, formatPercent, formatTime } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { href } from "../../lib/router.ts";
import { useLoad } from "../../lib/use-load.ts";
import { StatusBadge } from "../../ui/badge.tsx";
import { LinkButton } from "../../ui/button.tsx";
import { PageHeader } from "../../ui/page.tsx";
import { EmptyState, Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { rolloutPath } from "./links.ts";
import { standingOf } from "./standing.tsx";

export function RolloutList(): VNode {
  const load = useLoad(() => api().rollouts.list(), []);
  return (
    <>
      <PageHeader
        title="Rollouts"
        description="A new version on a growing share of traffic, rolled back if it proves worse."
      />
      <Loaded load={load}>
        {(rows) => (
          <Table
            label="Rollouts"
            rows={rows}
            rowHref={({ id }) => href(rolloutPath(id))}
            columns={[
              { header: "Program", cell: ({ program }) => program, wide: true },
              { header: "Versions", cell: ({ version, baseline_version }) => `${version} against ${baseline_version}` },
              { header: "Status", cell: (row) => <StatusBadge status={standingOf(row)} /> },
              { header: "Share", cell: ({ share }) => formatPercent(share), numeric: true },
              { header: "Units", cell: ({ arms }) => formatCount(arms.live.units + arms.canary.units), numeric: true },
              { header: "Started", cell: ({ created_at }) => formatTime(created_at) },
            ]}
            empty={
              <EmptyState
                title="No rollouts yet"
                icon={Split}
                action={<LinkButton href={href("/programs")}>Open Programs</LinkButton>}
              >
                Open a version that is not live, and start a rollout from there.
              </EmptyState>
            }
          />
        )}
      </Loaded>
    </>
  );
}
