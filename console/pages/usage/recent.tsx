import type { VNode } from "preact";
import type { UsageDay } from "../../../client/index.ts";
import { formatCost, formatCount } from "../../lib/format.ts";
import { Chart } from "../../ui/chart.tsx";
import type { Series } from "../../ui/draw-chart.ts";
import { Card, Facts } from "../../ui/page.tsx";

export const RECENT_DAYS = 30;
const DAY_MS = 86_400_000;
const WEEK_DAYS = 7;

/** Usage is counted in UTC, so a day must not move with the reader's time zone. */
export function formatDay(time: number, year?: "numeric"): string {
  return new Date(time).toLocaleDateString(undefined, { timeZone: "UTC", year, month: "short", day: "numeric" });
}

/** `latest` has only the days on which something was used, so it can reach further back. */
export function RecentUsage({ latest }: { latest: UsageDay[] }): VNode {
  const today = Math.floor(Date.now() / DAY_MS) * DAY_MS;
  const first = today - (RECENT_DAYS - 1) * DAY_MS;
  const times = Array.from({ length: RECENT_DAYS }, (_, index) => first + index * DAY_MS);
  const days = latest.filter(({ day }) => Date.parse(day) >= first);
  const total = (field: Exclude<keyof UsageDay, "day">): number =>
    days.reduce((sum, day) => sum + (day[field] ?? 0), 0);
  const series = (label: string, field: "input_tokens" | "output_tokens"): Series => ({
    label,
    line: "straight",
    points: times.map((x) => ({ x, y: days.find(({ day }) => Date.parse(day) === x)?.[field] ?? 0 })),
  });
  const ticks = times.filter((time) => (today - time) % (WEEK_DAYS * DAY_MS) === 0);
  return (
    <Card title={`The last ${RECENT_DAYS} days`}>
      <Facts
        facts={{
          Runs: formatCount(total("runs")),
          "Model calls": formatCount(total("calls")),
          "Tokens in": formatCount(total("input_tokens")),
          "Tokens out": formatCount(total("output_tokens")),
          Cost: formatCost(days.some(({ cost_usd }) => cost_usd !== null) ? total("cost_usd") : null),
        }}
      />
      <Chart
        label="Tokens by day"
        x={{ format: (time) => formatDay(time), min: first, max: today, ticks }}
        y={{ title: "Tokens", format: formatCount, min: 0 }}
        series={[series("Tokens in", "input_tokens"), series("Tokens out", "output_tokens")]}
      />
    </Card>
  );
}
