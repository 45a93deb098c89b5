import { Waypoints } from "lucide-preact";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { plural } from "../lib/format.ts";
import { Checkbox } from "../ui/field.tsx";
import { EmptyState, Loading } from "../ui/states.tsx";
import { Graph } from "./graph.tsx";
import { type Progress, supportOf } from "./progress.ts";
import { StepDetail } from "./step-detail.tsx";

function goTo(key: string): void {
  document.querySelector<HTMLElement>(`[data-step="${key}"]`)?.focus();
}

export function Steps({
  progress: { run, entries, solutions },
  as,
}: {
  progress: Progress;
  as: "graph" | "list";
}): VNode {
  const [onlySupport, setOnlySupport] = useState(false);
  const supporting = new Set(supportOf(run).map(({ id }) => id));
  const shown = useMemo(() => entries.filter(({ key }) => !onlySupport || supporting.has(key)), [entries, onlySupport]);
  if (entries.length === 0) {
    if (run.status === "running") return <Loading>Waiting for the first step…</Loading>;
    return (
      <EmptyState title="This run has no steps" icon={Waypoints}>
        {run.strategy !== "cr"
          ? `It used ${run.strategy}, which builds no graph. Choose the strategy cr to have each step checked.`
          : solutions.length > 0
            ? "A step joins the graph when two kinds of solution reach its result, and here none did."
            : "It ended before any was offered. The transcript shows what the model was asked and what it said."}
      </EmptyState>
    );
  }
  const accepted = entries.filter(({ step }) => step).length;
  return (
    <>
      <div class="row spread small">
        <span class="muted">
          {plural(accepted, "step")} accepted, {entries.length - accepted} rejected
        </span>
        {supporting.size > 0 && supporting.size < entries.length && (
          <Checkbox label="Only what the answer rests on" checked={onlySupport} onChange={setOnlySupport} />
        )}
      </div>
      {as === "graph" ? (
        <Graph run={run} entries={shown} />
      ) : (
        <div class="stack tight">
          {shown.map((entry) => (
            <StepDetail
              key={entry.key}
              entry={entry}
              entries={shown}
              supports={supporting.has(entry.key)}
              onFollow={goTo}
            />
          ))}
        </div>
      )}
    </>
  );
}
