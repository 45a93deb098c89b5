import { ChartLine } from "lucide-preact";
import type { VNode } from "preact";
import { formatCost, formatCount } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { href } from "../../lib/router.ts";
import { useLoad } from "../../lib/use-load.ts";
import { LinkButton } from "../../ui/button.tsx";
import { PageHeader } from "../../ui/page.tsx";
import { EmptyState, Loaded } from "../../ui/states.tsx";
import { PagedTable } from "../../ui/table.tsx";
import { formatDay, RECENT_DAYS, RecentUsage } from "./recent.tsx";

export function UsagePage(): VNode {
  const latest = useLoad(() => api().account.usage({ limit: RECENT_DAYS }), []);
  return (
    <>
      <PageHeader
        title="Usage"
        description="What your runs have used, by the day in UTC. The cost covers only models that have prices."
      />
      <Loaded load={latest}>
        {({ data }) =>
          data.length === 0 ? (
            <EmptyState
              title="Nothing used yet"
              icon={ChartLine}
              action={<LinkButton href={href("/")}>Open the Playground</LinkButton>}
            >
              A run counts on the day that it ends.
            </EmptyState>
          ) : (
            <>
              <RecentUsage latest={data} />
              <Days />
            </>
          )
        }
      </Loaded>
    </>
  );
}

function Days(): VNode {
  return (
    <PagedTable
      label="Usage by day"
      load={(page) => api().account.usage(page)}
      columns={[
        { header: "Day", cell: ({ day }) => formatDay(Date.parse(day), "numeric") },
        { header: "Runs", cell: ({ runs }) => formatCount(runs), numeric: true },
        { header: "Model calls", cell: ({ calls }) => formatCount(calls), numeric: true },
        { header: "Tokens in", cell: ({ input_tokens }) => formatCount(input_tokens), numeric: true },
        { header: "Tokens out", cell: ({ output_tokens }) => formatCount(output_tokens), numeric: true },
        { header: "Cost", cell: ({ cost_usd }) => formatCost(cost_usd), numeric: true },
      ]}
    />
  );
}
