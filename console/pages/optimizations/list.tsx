import "./list.css";
import { TrendingUp } from "lucide-preact";
import type { VNode } from "preact";
import { route } from "../../../client/http.ts";
import { formatCount, formatTime } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { href } from "../../lib/router.ts";
import { SLOW_POLL_MS, useLoad } from "../../lib/use-load.ts";
import { StatusBadge } from "../../ui/badge.tsx";
import { CodeBlock } from "../../ui/code-block.tsx";
import { PageHeader } from "../../ui/page.tsx";
import { EmptyState, Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { optimizeCommand } from "../programs/optimize.tsx";
import { standingOf } from "./records.ts";

export function OptimizationList(): VNode {
  const load = useLoad(() => api().optimizations.list(), [], {
    pollWhile: (all) => all.some(({ status }) => status !== "finished"),
    pollMs: SLOW_POLL_MS,
  });
  return (
    <>
      <PageHeader
        title="Optimizations"
        description={
          <>
            Searches for better prompts and settings, started with <code>cairn optimize</code>.
          </>
        }
      />
      <Loaded load={load}>
        {(rows) => (
          <Table
            label="Optimizations"
            rows={rows}
            rowHref={({ id }) => href(route`/optimizations/${id}`)}
            columns={[
              { header: "Program", cell: ({ program, base_version }) => `${program}@${base_version}` },
              { header: "Dataset", cell: ({ dataset }) => dataset, wide: true },
              { header: "Status", cell: (row) => <StatusBadge status={standingOf(row)} /> },
              { header: "New version", cell: ({ version }) => version, numeric: true },
              { header: "Calls", cell: ({ spent }) => formatCount(spent.calls), numeric: true },
              { header: "Started", cell: ({ created_at }) => formatTime(created_at) },
            ]}
            empty={<HowToStart />}
          />
        )}
      </Loaded>
    </>
  );
}

function HowToStart(): VNode {
  const dataset = useLoad(() => api().datasets.list(), []).data?.[0];
  const command = optimizeCommand(dataset?.task ?? "general", dataset?.name ?? "NAME");
  return (
    <EmptyState title="No optimizations yet" icon={TrendingUp} action={<CodeBlock text={command} copy="the command" />}>
      The optimizer runs on your machine, on one of your <a href={href("/datasets")}>datasets</a>. It quotes its cost
      first, and its trials appear here as it works.
    </EmptyState>
  );
}
