import "../../ui/side-by-side.css";
import type { VNode } from "preact";
import type { Rollout } from "../../../client/index.ts";
import { formatCount, formatPercent, formatTime, humanize } from "../../lib/format.ts";
import { Chart } from "../../ui/chart.tsx";
import type { Axis, Series } from "../../ui/draw-chart.ts";
import { Card } from "../../ui/page.tsx";
import { EmptyState } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { formatEvidence, GUARDS, type Guard } from "./evidence.tsx";

type Point = Rollout["history"][number];

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
/** Evidence has no bounds, so one runaway guard would flatten the others. */
const OF_THRESHOLD = { title: "Of the guard's threshold", format: formatPercent, log: true, min: 0.001, max: 1 };
const SEE_TABLE = "The History tab has the figures.";
const QUESTIONS = [
  {
    title: "Evidence to roll back",
    field: "worse",
    threshold: "roll_back_at",
    hint: "That the canary is worse. Any guard at 100% rolls it back.",
  },
  {
    title: "Evidence to promote",
    field: "within_margin",
    threshold: "promote_at",
    hint: "That it is within the margin. Every guard must reach 100%.",
  },
] as const;

function timeAxis(min: number, max: number): Axis {
  const span = max - min;
  const options: Intl.DateTimeFormatOptions =
    span > 3 * DAY_MS
      ? { month: "short", day: "numeric" }
      : {
          weekday: span > DAY_MS / 2 ? "short" : undefined,
          hour: "numeric",
          minute: "2-digit",
          second: span < 5 * MINUTE_MS ? "2-digit" : undefined,
        };
  return {
    min,
    max,
    ticks: [min, (min + max) / 2, max],
    format: (time) => new Date(time).toLocaleString(undefined, options),
  };
}

export function HistoryCharts({ rollout: { history, guards } }: { rollout: Rollout }): VNode {
  const [first, last] = [history[0], history.at(-1)];
  if (!first || !last || first.at === last.at) {
    return (
      <EmptyState title="No outcomes yet">
        Send the program traffic, and feedback on its runs. A unit counts once its window has closed.
      </EmptyState>
    );
  }
  const x = timeAxis(Date.parse(first.at), Date.parse(last.at));
  const over = (value: (point: Point) => number): Series["points"] =>
    history.map((point) => ({ x: Date.parse(point.at), y: value(point) }));
  return (
    <>
      <Card title="Share over time">
        <Chart
          label={`The canary's share over time. ${SEE_TABLE}`}
          x={x}
          y={{ format: formatPercent, min: 0, max: 1 }}
          series={[{ label: "Share", line: "stepped", points: over(({ share }) => share) }]}
        />
      </Card>
      <div class="side-by-side">
        {QUESTIONS.map(({ title, field, threshold, hint }) => {
          const lines = GUARDS.map(
            (guard): Series => ({
              label: humanize(guard),
              line: "straight",
              points: over((point) =>
                Math.min(OF_THRESHOLD.max, Math.max(OF_THRESHOLD.min, point[field][guard] / guards[guard][threshold])),
              ),
            }),
          );
          return (
            <Card key={title} title={title}>
              <p class="muted small">{hint}</p>
              <Chart label={`${title} over time. ${SEE_TABLE}`} x={x} y={OF_THRESHOLD} series={lines} />
            </Card>
          );
        })}
      </div>
    </>
  );
}

export function HistoryTable({ rollout }: { rollout: Rollout }): VNode {
  const both = ({ worse, within_margin }: Point, guard: Guard): string =>
    `${formatEvidence(worse[guard])} / ${formatEvidence(within_margin[guard])}`;
  return (
    <>
      <p class="muted small">Under each guard: the evidence to roll back / to promote. Both start at 1.</p>
      <Table
        label="History"
        rows={rollout.history.toReversed()}
        columns={[
          { header: "Time", cell: ({ at }) => formatTime(at) },
          { header: "Share", cell: ({ share }) => formatPercent(share), numeric: true },
          { header: "Live units", cell: ({ units }) => formatCount(units.live), numeric: true },
          { header: "Canary units", cell: ({ units }) => formatCount(units.canary), numeric: true },
          ...GUARDS.map((guard) => ({
            header: humanize(guard),
            cell: (point: Point) => both(point, guard),
            numeric: true,
          })),
        ]}
      />
    </>
  );
}
