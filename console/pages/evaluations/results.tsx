import { Check, CircleAlert, X } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { route } from "../../../client/http.ts";
import type { EvaluationSummary, ItemResults } from "../../../client/index.ts";
import { clip, oneLine } from "../../../src/lib/text.ts";
import { humanize } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { href } from "../../lib/router.ts";
import { useLoad } from "../../lib/use-load.ts";
import { Badge } from "../../ui/badge.tsx";
import { LongText } from "../../ui/long-text.tsx";
import { EmptyState, Loaded } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { Tabs } from "../../ui/tabs.tsx";

const DISAGREE = "Where arms disagree";
const ALL = "All items";
const MOST_SHOWN = 200;
const GRADES = {
  correct: { tone: "good", icon: Check },
  wrong: { tone: "bad", icon: X },
  error: { tone: "warning", icon: CircleAlert },
} as const;

export function Results({ evaluation: { id, arms } }: { evaluation: EvaluationSummary }): VNode {
  const tabs = arms.length > 1 ? [DISAGREE, ALL] : [ALL];
  const [tab, setTab] = useState(tabs[0] ?? ALL);
  const load = useLoad(
    () => api().evaluations.results(id, { disagree: tab === DISAGREE || undefined, count: MOST_SHOWN }),
    [id, tab],
  );
  const columns: Column<ItemResults>[] = [
    {
      header: "Problem",
      cell: ({ item_id, problem }) => <LongText key={item_id} value={problem} length={110} />,
      wide: true,
    },
    { header: "Expected", cell: ({ item_id, expected }) => <LongText key={item_id} value={expected} length={40} /> },
    ...arms.map(({ label }, index) => ({
      header: label,
      cell: ({ runs }: ItemResults) =>
        runs.filter(({ arm }) => arm === index).map((run) => <Answer key={run.repeat} run={run} />),
    })),
  ];
  return (
    <Tabs label="Items" tabs={tabs} current={tab} onChange={setTab}>
      <Loaded load={load}>
        {(items) => (
          <>
            <Table label={tab} rows={items} columns={columns} empty={<NoDisagreement id={id} />} />
            {items.length === MOST_SHOWN && (
              <p class="muted small">These are the first {MOST_SHOWN}. Export the results for the rest.</p>
            )}
          </>
        )}
      </Loaded>
    </Tabs>
  );
}

/** An empty list shows agreement only if there was something to compare. */
function NoDisagreement({ id }: { id: string }): VNode {
  const load = useLoad(() => api().evaluations.get(id), [id]);
  return (
    <Loaded load={load}>
      {({ arms }) =>
        arms.some(({ vs_baseline }) => vs_baseline?.items) ? (
          <EmptyState title="The arms scored alike on every item that they were served">
            Harder items, or more of them, may tell the arms apart.
          </EmptyState>
        ) : (
          <EmptyState title="There is nothing to compare">
            No item has a graded run of two arms. “{ALL}” gives the causes.
          </EmptyState>
        )
      }
    </Loaded>
  );
}

function Answer({ run: { run_id, grade, answer, reason, graded_by } }: { run: ItemResults["runs"][number] }): VNode {
  const text = clip(oneLine(answer ?? "No answer"), 24);
  return (
    <div title={reason}>
      <Badge {...GRADES[grade]}>{humanize(grade)}</Badge> {run_id && <a href={href(route`/runs/${run_id}`)}>{text}</a>}
      {(grade === "error" || graded_by === "model") && (
        <div class="muted small">
          <LongText value={grade === "error" ? reason : `Grader: ${reason}`} length={60} />
        </div>
      )}
    </div>
  );
}
