import { Pencil } from "lucide-preact";
import type { VNode } from "preact";
import type { Program, RolloutSummary, VersionSummary } from "../../../client/index.ts";
import { formatTime, humanize } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { href } from "../../lib/router.ts";
import { useLoad } from "../../lib/use-load.ts";
import { Badge } from "../../ui/badge.tsx";
import { LinkButton } from "../../ui/button.tsx";
import { PageHeader } from "../../ui/page.tsx";
import { Loaded, Notice } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { rolloutPath } from "../rollouts/links.ts";
import { versionPath } from "./links.ts";
import { Optimize } from "./optimize.tsx";

export interface ProgramState {
  program: Program;
  /** Newest first. */
  versions: VersionSummary[];
  /** The one that has not ended. */
  rollout: RolloutSummary | undefined;
}

export async function loadProgram(name: string): Promise<ProgramState> {
  const { programs, rollouts } = api();
  const [program, versions, all] = await Promise.all([
    programs.get(name),
    programs.listVersions(name),
    rollouts.list({ program: name }),
  ]);
  return {
    program,
    versions: versions.toSorted((a, b) => b.version - a.version),
    rollout: all.find(({ finished_at }) => finished_at === null),
  };
}

export function ServingBadge({ state, version }: { state: ProgramState; version: number }): VNode | null {
  if (version === state.program.live_version) return <Badge tone="good">Live</Badge>;
  return version === state.rollout?.version ? <Badge tone="info">Canary</Badge> : null;
}

export function RolloutNotice({ state: { rollout } }: { state: ProgramState }): VNode | null {
  if (!rollout) return null;
  return (
    <Notice tone="info">
      The rollout of version {rollout.version} is {rollout.status}.{" "}
      <a href={href(rolloutPath(rollout.id))}>Open the rollout</a>
    </Notice>
  );
}

export function ProgramPage({ name }: { name: string }): VNode {
  const load = useLoad(() => loadProgram(name), [name]);
  const program = load.data?.program;
  return (
    <>
      <PageHeader
        title={name}
        back={{ href: href("/programs"), label: "Programs" }}
        description={
          program && `A program of the ${program.task} task. A version never changes: an edit makes a new one.`
        }
        actions={
          program && (
            <LinkButton icon={Pencil} href={href(versionPath(name, program.live_version))}>
              Edit the live version
            </LinkButton>
          )
        }
      />
      <Loaded load={load}>
        {(state) => (
          <>
            <RolloutNotice state={state} />
            <Table
              label="Versions"
              rows={state.versions}
              rowHref={({ version }) => href(versionPath(name, version))}
              columns={[
                {
                  header: "Version",
                  cell: ({ version }) => (
                    <>
                      Version {version} <ServingBadge state={state} version={version} />
                    </>
                  ),
                },
                { header: "Note", cell: ({ note }) => note, wide: true },
                { header: "Parent", cell: ({ parent }) => parent, numeric: true },
                { header: "Source", cell: (version) => sourceOf(version) },
                { header: "Created", cell: ({ created_at }) => formatTime(created_at) },
              ]}
            />
            <Optimize program={state.program} />
          </>
        )}
      </Loaded>
    </>
  );
}

export function sourceOf({ provenance: { source } }: VersionSummary): string {
  return source === "api" ? "Edited" : humanize(source);
}
