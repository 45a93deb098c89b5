import { FlaskConical, Split } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Version } from "../../../client/index.ts";
import { asText, formatTime } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { href } from "../../lib/router.ts";
import { useLoad } from "../../lib/use-load.ts";
import { Button, LinkButton } from "../../ui/button.tsx";
import { CodeBlock } from "../../ui/code-block.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Select } from "../../ui/field.tsx";
import { Card, Facts, PageHeader } from "../../ui/page.tsx";
import { EmptyState, Loaded, Notice } from "../../ui/states.tsx";
import { Tabs } from "../../ui/tabs.tsx";
import { StartRollout } from "../rollouts/start.tsx";
import { VersionCalibration } from "./calibration.tsx";
import { VersionDiff } from "./diff.tsx";
import { VersionGrader } from "./grader.tsx";
import { Instructions } from "./instructions.tsx";
import { programPath } from "./links.ts";
import { loadProgram, type ProgramState, RolloutNotice, ServingBadge, sourceOf } from "./program.tsx";

const TABS = ["Instructions", "Changes", "Grader", "Calibration", "Configuration"] as const;

interface Shown {
  state: ProgramState;
  version: Version;
}

export function VersionPage({ name, number }: { name: string; number: number }): VNode {
  const load = useLoad(async (): Promise<Shown> => {
    const [state, version] = await Promise.all([loadProgram(name), api().programs.getVersion(name, number)]);
    return { state, version };
  }, [name, number]);
  const isCandidate = load.data?.state.program.live_version !== number;
  return (
    <>
      <PageHeader
        title={`${name}, version ${number}`}
        back={{ href: href(programPath(name)), label: "Versions" }}
        description={load.data?.version.note}
        actions={load.data && isCandidate && <Actions {...load.data} onChange={load.reload} />}
      />
      <Loaded load={load}>{(shown) => <Details {...shown} />}</Loaded>
    </>
  );
}

function Actions({ state, version: { version }, onChange }: Shown & { onChange: () => void }): VNode {
  const { name, live_version } = state.program;
  const [open, setOpen] = useState<"live" | "rollout">();
  const close = (): void => setOpen(undefined);
  // After a conflict too, so that the dialog names the version that is live now.
  const makeLive = (): Promise<unknown> =>
    api().programs.setLive(name, { version, expected_version: live_version }).finally(onChange);
  return (
    <>
      <LinkButton icon={FlaskConical} href={href("/evaluations/new", { program: name, version: String(version) })}>
        Evaluate
      </LinkButton>
      <Button onClick={() => setOpen("live")}>Make live</Button>
      {!state.rollout && (
        <Button variant="primary" icon={Split} onClick={() => setOpen("rollout")}>
          Start a rollout
        </Button>
      )}
      {open === "rollout" && <StartRollout program={state.program} version={version} onClose={close} />}
      {open === "live" && (
        <Dialog title={`Make version ${version} live?`} confirm="Make live" onConfirm={makeLive} onClose={close}>
          <p>
            It replaces version {live_version} for all new runs of {name}, with no guard. A rollout would try it on a
            share first.
          </p>
          {state.rollout && (
            <Notice tone="warning">This ends the rollout of version {state.rollout.version} as inconclusive.</Notice>
          )}
        </Dialog>
      )}
    </>
  );
}

function Details({ state, version }: Shown): VNode {
  const { live_version } = state.program;
  const isLive = version.version === live_version;
  const [tab, setTab] = useState<(typeof TABS)[number]>(isLive || version.parent === null ? "Instructions" : "Changes");
  return (
    <>
      <RolloutNotice state={state} />
      <Card>
        <Facts
          facts={{
            Serving:
              isLive || state.rollout?.version === version.version ? (
                <ServingBadge state={state} version={version.version} />
              ) : (
                `No, version ${live_version} is live`
              ),
            Strategy: version.config.strategy,
            Parent: version.parent && `Version ${version.parent}`,
            Source: sourceOf(version),
            Created: formatTime(version.created_at),
          }}
        />
      </Card>
      <Tabs label="Version" tabs={TABS} current={tab} onChange={setTab}>
        {tab === "Instructions" && <Instructions version={version} />}
        {tab === "Changes" && <Changes state={state} version={version} />}
        {tab === "Grader" && <VersionGrader key={version.version} version={version} />}
        {tab === "Calibration" && <VersionCalibration version={version} />}
        {tab === "Configuration" && <CodeBlock text={asText(version.config, 2)} copy="the configuration" />}
      </Tabs>
    </>
  );
}

function Changes({ state: { program, versions }, version }: Shown): VNode {
  const others = versions.map((each) => each.version).filter((each) => each !== version.version);
  const [from, setFrom] = useState(version.parent ?? others[0]);
  if (from === undefined)
    return <EmptyState title="This is the only version">Edit an instruction to make another.</EmptyState>;
  const options = others.map((each) => ({
    value: String(each),
    label: `Version ${each}${each === program.live_version ? " (live)" : ""}`,
  }));
  return (
    <>
      <div class="row">
        <Select
          label="Compared with"
          options={options}
          value={String(from)}
          onChange={(value) => setFrom(Number(value))}
        />
      </div>
      <VersionDiff program={program.name} from={from} to={version.version} />
    </>
  );
}
