import { Gauge } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { CairnError, type Calibration, type Version } from "../../../client/index.ts";
import { describeCut, describeItems } from "../../../src/service/calibrations/describe.ts";
import { formatCount, formatPercent, humanize } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { useLoad } from "../../lib/use-load.ts";
import { Badge } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { Chart } from "../../ui/chart.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Card } from "../../ui/page.tsx";
import { EmptyState, Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Warnings } from "../../ui/warnings.tsx";
import { Calibrate } from "./calibrate.tsx";

function loadCalibration({ program, version }: Version): Promise<{ calibration: Calibration | null }> {
  return api()
    .programs.getCalibration(program, version)
    .then(
      (calibration) => ({ calibration }),
      (error: unknown) => {
        if (error instanceof CairnError && error.code === "not_found") return { calibration: null };
        throw error;
      },
    );
}

export function VersionCalibration({ version }: { version: Version }): VNode {
  const load = useLoad(() => loadCalibration(version), [version.program, version.version]);
  const [open, setOpen] = useState<"calibrate" | "remove">();
  const close = (): void => setOpen(undefined);
  const remove = (): Promise<void> =>
    api().programs.deleteCalibration(version.program, version.version).then(load.reload);
  return (
    <Loaded load={load}>
      {({ calibration }) => (
        <>
          {calibration ? (
            <Report calibration={calibration} />
          ) : (
            <EmptyState title="This version has no calibration">
              A calibration measures how often each class of evidence is right on your data. It can then send the risky
              runs to review.
            </EmptyState>
          )}
          <div class="row">
            <Button variant="primary" icon={Gauge} onClick={() => setOpen("calibrate")}>
              {calibration ? "Calibrate again" : "Calibrate"}
            </Button>
            {calibration && <Button onClick={() => setOpen("remove")}>Remove</Button>}
          </div>
          {open === "calibrate" && (
            <Calibrate version={version} earlier={calibration} onDone={load.reload} onClose={close} />
          )}
          {open === "remove" && (
            <Dialog title="Remove the calibration?" confirm="Remove" onConfirm={remove} onClose={close}>
              <p>Runs will carry no reliability, and a request with max_risk will be refused.</p>
            </Dialog>
          )}
        </>
      )}
    </Loaded>
  );
}

function Report({ calibration }: { calibration: Calibration }): VNode {
  const { classes, cuts, cut: chosen, warnings } = calibration;
  return (
    <>
      <Warnings warnings={warnings} />
      <Card title="Risk against runs passed">
        <p>{describeCut(calibration)}</p>
        <RiskChart calibration={calibration} />
        <Table
          label="Cuts"
          rows={cuts}
          columns={[
            {
              header: "Pass down to",
              cell: (cut) => (
                <>
                  {humanize(cut.class)} {cut.class === chosen?.class && <Badge tone="good">Chosen</Badge>}
                </>
              ),
            },
            { header: "Passed", numeric: true, cell: ({ share }) => formatPercent(share) },
            { header: "Wrong", numeric: true, cell: ({ wrong, passed }) => `${wrong} of ${formatCount(passed)}` },
            { header: "Certified risk", numeric: true, cell: (cut) => formatPercent(cut.certified_risk) },
          ]}
        />
      </Card>
      <Card title="How often each class of evidence was right">
        <p class="muted">{describeItems(calibration)}</p>
        <Table
          label="Classes of evidence"
          rows={classes}
          columns={[
            { header: "Evidence", cell: (count) => humanize(count.class) },
            { header: "Items", numeric: true, cell: ({ items }) => formatCount(items) },
            { header: "Right", numeric: true, cell: ({ estimate }) => formatPercent(estimate) },
            { header: "95% interval", numeric: true, cell: ({ interval }) => interval.map(formatPercent).join(" to ") },
          ]}
        />
      </Card>
    </>
  );
}

function RiskChart({ calibration: { cuts, cut, max_risk } }: { calibration: Calibration }): VNode {
  const certified = ({ share, certified_risk }: Calibration["cuts"][number]): { x: number; y: number } => ({
    x: share,
    y: certified_risk,
  });
  const limit = max_risk === null ? [] : [0, 1].map((x) => ({ x, y: max_risk }));
  const series = [
    { label: "Chosen cut", points: cut ? [certified(cut)] : [] },
    { label: "Certified risk", line: "straight" as const, points: cuts.map(certified) },
    {
      label: "Measured risk",
      line: "straight" as const,
      points: cuts.map(({ share, risk }) => ({ x: share, y: risk })),
    },
    { label: "Allowed risk", line: "straight" as const, points: limit },
  ];
  return (
    <Chart
      label="Risk against the share of runs passed"
      x={{ title: "Runs passed without review", format: formatPercent, min: 0, max: 1 }}
      y={{ title: "Wrong among those passed", format: formatPercent, min: 0 }}
      series={series.filter(({ points }) => points.length > 0)}
    />
  );
}
