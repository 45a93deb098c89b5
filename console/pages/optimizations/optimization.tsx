import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Optimization, Trial } from "../../../client/index.ts";
import { formatCost, formatCount, formatTime, humanize } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { href } from "../../lib/router.ts";
import { SLOW_POLL_MS, useLoad } from "../../lib/use-load.ts";
import { StatusBadge } from "../../ui/badge.tsx";
import { LinkButton } from "../../ui/button.tsx";
import { Card, Facts, PageHeader } from "../../ui/page.tsx";
import { Loaded, Notice } from "../../ui/states.tsx";
import { Tabs } from "../../ui/tabs.tsx";
import { datasetPath } from "../datasets/links.ts";
import { versionPath } from "../programs/links.ts";
import { GateReport } from "./gate.tsx";
import { stagesOf, standingOf, textAt } from "./records.ts";
import { HowToResume } from "./resume.tsx";
import { Stages, Trials } from "./search.tsx";

const TABS = ["Stages", "Trials", "Gate"] as const;

export function OptimizationPage({ id }: { id: string }): VNode {
  const load = useLoad(() => Promise.all([api().optimizations.get(id), api().optimizations.trials(id)]), [id], {
    pollWhile: ([{ status }]) => status !== "finished",
    pollMs: SLOW_POLL_MS,
  });
  const shown = load.data?.[0];
  return (
    <>
      <PageHeader
        title={shown ? `Optimization of ${shown.program}` : "Optimization"}
        description={<code>{id}</code>}
        back={{ href: href("/optimizations"), label: "Optimizations" }}
        actions={
          shown?.version && (
            <LinkButton
              variant={shown.outcome === "improved" ? "primary" : "secondary"}
              href={href(versionPath(shown.program, shown.version))}
            >
              Review version {shown.version}
            </LinkButton>
          )
        }
      />
      <Loaded load={load}>{([optimization, trials]) => <Details optimization={optimization} trials={trials} />}</Loaded>
    </>
  );
}

function Details({ optimization, trials }: { optimization: Optimization; trials: Trial[] }): VNode {
  const { program, base_version, dataset, spent, caps, outcome, report, created_at } = optimization;
  const stages = stagesOf(optimization);
  const [tab, setTab] = useState<(typeof TABS)[number]>(stages.length > 0 ? "Stages" : "Trials");
  return (
    <>
      <Card>
        <Facts
          facts={{
            Status: <StatusBadge status={standingOf(optimization)} />,
            From: <a href={href(versionPath(program, base_version))}>Version {base_version}</a>,
            Dataset: <a href={href(datasetPath(dataset))}>{dataset}</a>,
            Calls: `${formatCount(spent.calls)} of ${formatCount(caps.max_calls)}`,
            Tokens: formatCount(spent.tokens),
            Cost: spent.cost_usd ? formatCost(spent.cost_usd) : null,
            Started: formatTime(created_at),
          }}
        />
      </Card>
      <HowToResume optimization={optimization} />
      {outcome && (
        <Notice tone={outcome === "improved" ? "good" : "neutral"} title={humanize(outcome)}>
          {textAt(report, "reason")}
        </Notice>
      )}
      <Tabs label="Optimization" tabs={TABS} current={tab} onChange={setTab}>
        {tab === "Stages" && <Stages stages={stages} />}
        {tab === "Trials" && <Trials trials={trials} />}
        {tab === "Gate" && <GateReport optimization={optimization} />}
      </Tabs>
    </>
  );
}
