import { ListChecks } from "lucide-preact";
import type { VNode } from "preact";
import { route } from "../../../client/http.ts";
import type { RunSummary } from "../../../client/index.ts";
import { formatCount, formatTime } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { href, type Query } from "../../lib/router.ts";
import { ReviewBadge } from "../../run/feedback.tsx";
import { VerificationBadge } from "../../run/labels.tsx";
import { excerptOf } from "../../run/problem.ts";
import { StatusBadge } from "../../ui/badge.tsx";
import { LinkButton } from "../../ui/button.tsx";
import { EmptyState } from "../../ui/states.tsx";
import { type Column, PagedTable } from "../../ui/table.tsx";
import { Filters, runQueryOf } from "./filters.tsx";

export const runHref = (id: string): string => href(route`/runs/${id}`);

export const RESULT_COLUMNS: Column<RunSummary>[] = [
  { header: "Problem", wide: true, cell: ({ problem }) => excerptOf(problem) },
  {
    header: "Answer",
    wide: true,
    cell: ({ answer }) => (answer === null ? <span class="muted">None</span> : excerptOf(answer)),
  },
  { header: "Program", cell: ({ program, version }) => `${program} v${version}` },
];

const COLUMNS: Column<RunSummary>[] = [
  ...RESULT_COLUMNS,
  { header: "Status", cell: ({ status }) => <StatusBadge status={status} /> },
  {
    header: "Verification",
    cell: (run) => (
      <span class="row">
        {run.answer !== null && <VerificationBadge verification={run.verification} />}
        <ReviewBadge run={run} />
      </span>
    ),
  },
  { header: "Tokens", numeric: true, cell: ({ usage }) => formatCount(usage.input_tokens + usage.output_tokens) },
  { header: "Started", cell: ({ created_at }) => <span class="muted">{formatTime(created_at)}</span> },
];

export function RunList({ query }: { query: Query }): VNode {
  const isFiltered = Object.keys(query).length > 0;
  const empty = isFiltered ? (
    <EmptyState title="No run matches" icon={ListChecks}>
      Widen the filters, or clear them.
    </EmptyState>
  ) : (
    <EmptyState
      title="No runs yet"
      icon={ListChecks}
      action={
        <LinkButton variant="primary" href={href("/")}>
          Solve a problem
        </LinkButton>
      }
    >
      Every problem that you ask, here or through the API, is listed on this page.
    </EmptyState>
  );
  return (
    <>
      <Filters query={query} />
      {isFiltered && (
        <p class="muted small">
          Filtered by{" "}
          {Object.entries(query)
            .map(([name, value]) => `${name} ${value}`)
            .join(", ")}
          . <a href={href("/runs")}>Clear the filters</a>
        </p>
      )}
      <PagedTable
        key={JSON.stringify(query)}
        label="Runs"
        columns={COLUMNS}
        load={(page) => api().runs.page({ ...runQueryOf(query), ...page })}
        pollWhile={({ status }) => status === "running"}
        rowHref={({ id }) => runHref(id)}
        empty={empty}
      />
    </>
  );
}
