import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Rollout } from "../../../client/index.ts";
import { formatPercent, formatTime } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { href } from "../../lib/router.ts";
import { SLOW_POLL_MS, useLoad } from "../../lib/use-load.ts";
import { StatusBadge } from "../../ui/badge.tsx";
import { LongText } from "../../ui/long-text.tsx";
import { Card, Facts, PageHeader } from "../../ui/page.tsx";
import { Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Tabs } from "../../ui/tabs.tsx";
import { Warnings } from "../../ui/warnings.tsx";
import { versionPath } from "../programs/links.ts";
import { Controls } from "./controls.tsx";
import { Arms, Guards } from "./evidence.tsx";
import { HistoryCharts, HistoryTable } from "./history.tsx";
import { Standing, standingOf } from "./standing.tsx";

const TABS = ["Evidence", "Decisions", "History"] as const;

export function RolloutPage({ id }: { id: string }): VNode {
  const load = useLoad(() => api().rollouts.get(id), [id], {
    pollWhile: ({ finished_at }) => finished_at === null,
    pollMs: SLOW_POLL_MS,
  });
  return (
    <>
      <PageHeader
        title={load.data ? `Rollout of ${load.data.program}@${load.data.version}` : "Rollout"}
        description={<code>{id}</code>}
        back={{ href: href("/rollouts"), label: "Rollouts" }}
        actions={load.data && <Controls rollout={load.data} onChange={load.reload} />}
      />
      <Loaded load={load}>{(rollout) => <Details rollout={rollout} />}</Loaded>
    </>
  );
}

function Details({ rollout }: { rollout: Rollout }): VNode {
  const { program, share, shares, unit, margin, warnings, finished_at } = rollout;
  const [tab, setTab] = useState<(typeof TABS)[number]>("Evidence");
  const link = (version: number): VNode => <a href={href(versionPath(program, version))}>Version {version}</a>;
  return (
    <>
      <Card>
        <Facts
          facts={{
            Status: <StatusBadge status={standingOf(rollout)} />,
            Canary: link(rollout.version),
            Against: link(rollout.baseline_version),
            Share: `${formatPercent(share)} of ${unit}s`,
            Stages: shares.map(formatPercent).join(", "),
            Margin: formatPercent(margin).replace("%", " points"),
            Started: formatTime(rollout.created_at),
            [finished_at ? "Ended" : "Deadline"]: formatTime(finished_at ?? rollout.deadline_at),
          }}
        />
      </Card>
      <div class="stack tight">
        <Standing rollout={rollout} />
        <Warnings warnings={warnings} />
      </div>
      <Tabs label="Rollout" tabs={TABS} current={tab} onChange={setTab}>
        {tab === "Evidence" && (
          <>
            <Arms rollout={rollout} />
            <HistoryCharts rollout={rollout} />
            <Guards rollout={rollout} />
          </>
        )}
        {tab === "Decisions" && <Decisions rollout={rollout} />}
        {tab === "History" && <HistoryTable rollout={rollout} />}
      </Tabs>
    </>
  );
}

function Decisions({ rollout }: { rollout: Rollout }): VNode {
  return (
    <Table
      label="Decisions"
      rows={rollout.decisions.toReversed()}
      columns={[
        { header: "Decision", cell: ({ action }) => <StatusBadge status={action} /> },
        { header: "Reason", cell: ({ reason }) => <LongText value={reason} length={240} />, wide: true },
        { header: "Share", cell: ({ share }) => formatPercent(share), numeric: true },
        { header: "By", cell: ({ actor }) => (actor === "system" ? "Cairn" : <code>{actor}</code>) },
        { header: "Time", cell: ({ created_at }) => formatTime(created_at) },
      ]}
    />
  );
}
