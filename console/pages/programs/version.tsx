import { FlaskConical, Play, Split } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Version } from "../../../client/index.ts";
import { formatTime } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { href } from "../../lib/router.ts";
import { useLoad } from "../../lib/use-load.ts";
import { Button, LinkButton } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Card, Facts, PageHeader } from "../../ui/page.tsx";
import { Loaded, Notice } from "../../ui/states.tsx";
import { StartRollout } from "../rollouts/start.tsx";
import { programPath } from "./links.ts";
import { loadProgram, type ProgramState, RolloutNotice, ServingBadge, sourceOf } from "./program.tsx";
import { VersionTabs } from "./version-tabs.tsx";

interface Shown {
  state: ProgramState;
  version: Version;
}

export function VersionPage({ name, number }: { name: string; number: number }): VNode {
  const load = useLoad(async (): Promise<Shown> => {
    const [state, version] = await Promise.all([loadProgram(name), api().programs.getVersion(name, number)]);
    return { state, version };
  }, [name, number]);
  return (
    <>
      <PageHeader
        title={`${name}, version ${number}`}
        back={{ href: href(programPath(name)), label: "Versions" }}
        description={load.data?.version.note}
        actions={load.data && <Actions {...load.data} onChange={load.reload} />}
      />
      <Loaded load={load}>{(shown) => <Details {...shown} />}</Loaded>
    </>
  );
}

function Actions({ state, version: { version }, onChange }: Shown & { onChange: () => void }): VNode {
  const { name, live_version } = state.program;
  const [open, setOpen] = useState<"live" | "rollout">();
  const query = { program: name, version: String(version) };
  const isCandidate = version !== live_version;
  const close = (): void => setOpen(undefined);
  // After a conflict too, so that the dialog names the version that is live now.
  const makeLive = (): Promise<unknown> =>
    api().programs.setLive(name, { version, expected_version: live_version }).finally(onChange);
  return (
    <>
      <LinkButton icon={Play} href={href("/", query)}>
        Try
      </LinkButton>
      <LinkButton icon={FlaskConical} href={href("/evaluations/new", query)}>
        Evaluate
      </LinkButton>
      {isCandidate && <Button onClick={() => setOpen("live")}>Make live</Button>}
      {isCandidate && !state.rollout && (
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
      <VersionTabs state={state} version={version} />
    </>
  );
}
