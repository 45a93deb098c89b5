import type { VNode } from "preact";
import type { Evaluation } from "../../../client/index.ts";
import { formatCost, formatCount, formatDuration, formatNumber, formatPercent, humanize } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { SLOW_POLL_MS, useLoad } from "../../lib/use-load.ts";
import { Badge } from "../../ui/badge.tsx";
import { Chart } from "../../ui/chart.tsx";
import { Card } from "../../ui/page.tsx";
import { Loaded, Notice } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Warnings } from "../../ui/warnings.tsx";

type Arm = Evaluation["arms"][number];

const TONES = { better: "good", worse: "bad", cannot_tell: "neutral" } as const;

/** `concludes` is off while it runs, and under a gate, whose own verdict also weighs cost. */
export function Report({ id, concludes }: { id: string; concludes: boolean }): VNode {
  const load = useLoad(() => api().evaluations.get(id), [id, concludes], {
    pollWhile: (evaluation) => evaluation.status === "running",
    pollMs: SLOW_POLL_MS,
  });
  return (
    <Loaded load={load}>
      {(evaluation) => (
        <>
          {concludes && (
            <Notice tone={evaluation.recommended_arm === null ? "neutral" : "good"} title="Conclusion">
              {evaluation.conclusion}
            </Notice>
          )}
          <Warnings warnings={evaluation.warnings} />
          <Figures evaluation={evaluation} />
        </>
      )}
    </Loaded>
  );
}

/** Dollars where every arm's model has prices, else tokens. */
function costOf(arms: Arm[]): { title: string; format: (cost: number) => string; of: (arm: Arm) => number } {
  const runs = ({ correct, wrong, errors }: Arm): number => Math.max(1, correct + wrong + errors);
  return arms.every(({ usage }) => usage.cost_usd)
    ? { title: "Cost a run", format: formatCost, of: (arm) => (arm.usage.cost_usd ?? 0) / runs(arm) }
    : {
        title: "Tokens a run",
        format: formatNumber,
        of: (arm) => (arm.usage.input_tokens + arm.usage.output_tokens) / runs(arm),
      };
}

function Figures({ evaluation: { status, arms } }: { evaluation: Evaluation }): VNode {
  const cost = costOf(arms);
  const series = arms.map((arm) => ({
    label: arm.label,
    points: arm.accuracy === null ? [] : [{ x: cost.of(arm), y: arm.accuracy, interval: arm.interval }],
  }));
  return (
    <>
      <Card title={status === "running" ? "Accuracy against cost, so far" : "Accuracy against cost"}>
        <Chart
          label="Each arm's accuracy against its cost. The table below has the figures."
          x={{ title: cost.title, format: cost.format, min: 0 }}
          y={{ title: "Accuracy, with 95% interval", format: formatPercent, min: 0, max: 1 }}
          series={series}
        />
      </Card>
      <Table
        label="Arms"
        rows={arms}
        columns={[
          { header: "Arm", cell: ({ label }) => <strong>{label}</strong> },
          { header: "Accuracy", cell: ({ accuracy }) => formatPercent(accuracy), numeric: true },
          { header: "95% interval", cell: ({ interval }) => interval.map(formatPercent).join(" to "), numeric: true },
          { header: "Errors", cell: ({ errors }) => formatCount(errors), numeric: true },
          { header: cost.title, cell: (arm) => cost.format(cost.of(arm)), numeric: true },
          {
            header: "Median time",
            cell: ({ latency_ms: { median } }) => (median === null ? null : formatDuration(median)),
            numeric: true,
          },
          { header: "Against the baseline", cell: (arm) => <Comparison arm={arm} />, wide: true },
        ]}
      />
    </>
  );
}

function Comparison({ arm: { vs_baseline } }: { arm: Arm }): VNode {
  if (!vs_baseline) return <span class="muted">Baseline</span>;
  const { verdict, wins, losses, p_value } = vs_baseline;
  return (
    <>
      <Badge tone={TONES[verdict]}>{humanize(verdict)}</Badge>{" "}
      <span class="muted small">
        won {wins}, lost {losses}, {p_value < 0.001 ? "p < 0.001" : `p = ${p_value.toFixed(3)}`}
      </span>
    </>
  );
}
