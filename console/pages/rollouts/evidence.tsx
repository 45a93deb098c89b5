import type { VNode } from "preact";
import type { Rollout } from "../../../client/index.ts";
import { formatCount, formatNumber, formatPercent, humanize } from "../../lib/format.ts";
import { Badge, type Tone } from "../../ui/badge.tsx";
import { Table } from "../../ui/table.tsx";

export type Guard = keyof Rollout["guards"];

const ABOUT: Record<Guard, string> = {
  failures: "Runs that end with no answer",
  bad_score: "Answers that a check or feedback scores badly",
  no_good_score: "Answers with no good score, the unscored among them",
  tokens: "Tokens a run, against the allowed ratio",
};

export const GUARDS = Object.keys(ABOUT) as Guard[];

/** Evidence grows without bound. */
export function formatEvidence(evidence: number): string {
  if (evidence > 1e6) return "over a million";
  return evidence < 0.001 ? "under 0.001" : formatNumber(evidence);
}

export function Arms({ rollout }: { rollout: Rollout }): VNode {
  return (
    <Table
      label="Arms"
      rows={Object.entries(rollout.arms).map(([name, arm]) => ({ name, ...arm }))}
      columns={[
        {
          header: "Arm",
          cell: ({ name, version }) => (
            <>
              <strong>{humanize(name)}</strong>, version {version}
            </>
          ),
        },
        { header: "Units", cell: ({ units }) => formatCount(units), numeric: true },
        { header: "Failed", cell: ({ failure_rate }) => formatPercent(failure_rate), numeric: true },
        { header: "Scored", cell: ({ scored_rate }) => formatPercent(scored_rate), numeric: true },
        { header: "Mean score", cell: ({ mean_score }) => formatNumber(mean_score), numeric: true },
        { header: "Tokens a run", cell: ({ mean_tokens }) => formatNumber(mean_tokens), numeric: true },
      ]}
    />
  );
}

function showEvidence(evidence: number, needed: number, tone: Tone): VNode | string {
  return evidence >= needed ? (
    <Badge tone={tone}>Reached {formatNumber(needed)}</Badge>
  ) : (
    `${formatEvidence(evidence)} of ${formatNumber(needed)}`
  );
}

export function Guards({ rollout }: { rollout: Rollout }): VNode {
  return (
    <Table
      label="Guards"
      rows={GUARDS.map((name) => ({ name, ...rollout.guards[name] }))}
      columns={[
        { header: "Guard", cell: ({ name }) => <strong>{humanize(name)}</strong> },
        { header: "Watches", cell: ({ name }) => ABOUT[name], wide: true },
        {
          header: "To roll back",
          cell: ({ worse, roll_back_at }) => showEvidence(worse, roll_back_at, "bad"),
          numeric: true,
        },
        {
          header: "To promote",
          cell: ({ within_margin, promote_at }) => showEvidence(within_margin, promote_at, "good"),
          numeric: true,
        },
      ]}
    />
  );
}
