import type { VNode } from "preact";
import type { Trial } from "../../../client/index.ts";
import { formatNumber, formatPercent, humanize } from "../../lib/format.ts";
import { Badge } from "../../ui/badge.tsx";
import { Chart } from "../../ui/chart.tsx";
import { LongText } from "../../ui/long-text.tsx";
import { Card } from "../../ui/page.tsx";
import { EmptyState } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { type Stage, scoreOf, textAt } from "./records.ts";

const ACCURACY = { title: "Accuracy on val", format: formatPercent, min: 0, max: 1 };

function showGain(gain: number | null): string {
  return gain ? `${gain > 0 ? "+" : "−"}${formatNumber(Math.abs(100 * gain))} points` : "–";
}

export function Stages({ stages }: { stages: Stage[] }): VNode {
  if (stages.length === 0)
    return (
      <EmptyState title="No report of its stages">
        The optimizer sends one when it finishes. Until then, see its trials.
      </EmptyState>
    );
  const points = stages.flatMap(({ accuracy }, x) => (accuracy === null ? [] : [{ x, y: accuracy }]));
  return (
    <>
      <Card title="Gain by stage">
        <Chart
          label="Accuracy after each stage. The table below has the figures."
          x={{
            format: (index) => humanize(stages[index]?.name ?? ""),
            ticks: [...stages.keys()],
            min: -0.3,
            max: stages.length - 0.7,
          }}
          y={ACCURACY}
          series={[{ label: "The best so far", points, line: "straight" }]}
        />
        <p class="muted small">
          Candidates are chosen on val, so these figures flatter them. The gate's, on test, do not.
        </p>
      </Card>
      <Table
        label="Stages"
        rows={stages}
        columns={[
          { header: "Stage", cell: ({ name }) => <strong>{humanize(name)}</strong> },
          { header: "Found", cell: ({ found }) => <LongText value={found} />, wide: true },
          { header: "Accuracy", cell: ({ accuracy }) => formatPercent(accuracy), numeric: true },
          { header: "Gain", cell: ({ gain }) => showGain(gain), numeric: true },
          { header: "Tokens a run", cell: ({ tokens }) => formatNumber(tokens), numeric: true },
          { header: "Calls spent", cell: ({ calls }) => formatNumber(calls), numeric: true },
        ]}
      />
    </>
  );
}

export function Trials({ trials }: { trials: Trial[] }): VNode {
  if (trials.length === 0)
    return <EmptyState title="No trials yet">Each candidate appears here once the optimizer has scored it.</EmptyState>;
  const rows = trials.map((trial) => ({
    ...trial,
    ...scoreOf(trial.scores),
    decision: textAt(trial.scores, "decision"),
  }));
  const series = [...Map.groupBy(rows, ({ stage }) => stage)].map(([stage, ofStage]) => ({
    label: humanize(stage),
    points: ofStage.flatMap(({ tokens, accuracy }) =>
      tokens === null || accuracy === null ? [] : [{ x: tokens, y: accuracy }],
    ),
  }));
  return (
    <>
      <Card title="Accuracy against cost">
        <Chart
          label="Each trial's accuracy against its tokens. The table below has the figures."
          x={{ title: "Tokens a run", format: formatNumber, min: 0 }}
          y={ACCURACY}
          series={series}
        />
      </Card>
      <Table
        label="Trials"
        rows={rows}
        columns={[
          { header: "Candidate", cell: ({ label }) => humanize(label), wide: true },
          { header: "Stage", cell: ({ stage }) => humanize(stage) },
          { header: "Accuracy", cell: ({ accuracy }) => formatPercent(accuracy), numeric: true },
          { header: "Items", cell: ({ items }) => formatNumber(items), numeric: true },
          { header: "Tokens a run", cell: ({ tokens }) => formatNumber(tokens), numeric: true },
          {
            header: "Decision",
            cell: ({ decision }) => (decision === "kept" ? <Badge tone="good">Kept</Badge> : humanize(decision ?? "")),
            wide: true,
          },
        ]}
      />
    </>
  );
}
