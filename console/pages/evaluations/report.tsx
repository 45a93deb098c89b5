import type { VNode } from "preact";
import type { Evaluation } from "../../../client/index.ts";
import { describeGrading, nothingRan, runsOf } from "../../../src/service/evaluations/describe.ts";
import { formatCost, formatCount, formatDuration, formatNumber, formatPercent, humanize } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { href } from "../../lib/router.ts";
import { SLOW_POLL_MS, useLoad } from "../../lib/use-load.ts";
import { Badge } from "../../ui/badge.tsx";
import { Chart } from "../../ui/chart.tsx";
import { Card } from "../../ui/page.tsx";
import { Loaded, Notice } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { Warnings } from "../../ui/warnings.tsx";
import { versionPath } from "../programs/links.ts";
import { Retry } from "./retry.tsx";

type Arm = Evaluation["arms"][number];

const TONES = { better: "good", worse: "bad", cannot_tell: "neutral" } as const;
const WHEN_SERVED: Column<Arm> = {
  header: "When served",
  cell: ({ served }) => `${formatPercent(served.accuracy)} of ${formatCount(served.items)}`,
  numeric: true,
};

interface ReportProps {
  id: string;
  /** Off while it runs, and under a gate, whose own verdict also weighs cost. */
  concludes: boolean;
  /** With this, the report offers to retry its missing runs. */
  onRetry?: () => void;
}

export function Report({ id, concludes, onRetry }: ReportProps): VNode {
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
          {concludes && onRetry && <Retry evaluation={evaluation} onStarted={onRetry} />}
          {!nothingRan(evaluation.arms) && <Figures evaluation={evaluation} />}
          {describeGrading(evaluation) && <p class="muted">{describeGrading(evaluation)}</p>}
        </>
      )}
    </Loaded>
  );
}

/** For a run that was served: dollars where every arm's model has prices, else tokens. */
function costOf(arms: Arm[]): { title: string; format: (cost: number) => string; of: (arm: Arm) => number } {
  const runs = ({ served }: Arm): number => Math.max(1, runsOf(served));
  return arms.every(({ served }) => served.usage.cost_usd)
    ? { title: "Cost a run", format: formatCost, of: (arm) => (arm.served.usage.cost_usd ?? 0) / runs(arm) }
    : {
        title: "Tokens a run",
        format: formatNumber,
        of: (arm) => (arm.served.usage.input_tokens + arm.served.usage.output_tokens) / runs(arm),
      };
}

function Figures({ evaluation: { status, arms } }: { evaluation: Evaluation }): VNode {
  const cost = costOf(arms);
  const leavesOut = arms.some(({ left_out }) => left_out > 0);
  const series = arms.map((arm) => ({
    label: arm.label,
    points:
      arm.served.accuracy === null ? [] : [{ x: cost.of(arm), y: arm.served.accuracy, interval: arm.served.interval }],
  }));
  return (
    <>
      <Card title={status === "running" ? "Accuracy against cost, so far" : "Accuracy against cost"}>
        <Chart
          label="Each arm's accuracy against its cost. The table below has the figures."
          x={{ title: cost.title, format: cost.format, min: 0 }}
          y={{
            title: leavesOut ? "Accuracy when served" : "Accuracy, with 95% interval",
            format: formatPercent,
            min: 0,
            max: 1,
          }}
          series={series}
        />
      </Card>
      <Table
        label="Arms"
        rows={arms}
        columns={[
          {
            header: "Arm",
            cell: ({ label, program, version }) => <a href={href(versionPath(program, version))}>{label}</a>,
          },
          { header: "Accuracy", cell: ({ accuracy }) => formatPercent(accuracy), numeric: true },
          { header: "95% interval", cell: ({ interval }) => interval.map(formatPercent).join(" to "), numeric: true },
          { header: "Errors", cell: ({ errors }) => formatCount(errors), numeric: true },
          ...(leavesOut ? [WHEN_SERVED] : []),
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
  const { verdict, wins, losses, left_out, p_value } = vs_baseline;
  return (
    <>
      <Badge tone={TONES[verdict]}>{humanize(verdict)}</Badge>{" "}
      <span class="muted small">
        won {wins}, lost {losses}, {left_out > 0 && `${formatCount(left_out)} left out, `}
        {p_value < 0.001 ? "p < 0.001" : `p = ${p_value.toFixed(3)}`}
      </span>
    </>
  );
}
