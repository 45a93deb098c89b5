import "../../ui/side-by-side.css";
import "./diff.css";
import type { VNode } from "preact";
import { api } from "../../lib/key.ts";
import { useLoad } from "../../lib/use-load.ts";
import { Card } from "../../ui/page.tsx";
import { EmptyState, Loaded } from "../../ui/states.tsx";
import { type Change, changesBetween, type Part } from "./changes.ts";

export function VersionDiff({ program, from, to }: { program: string; from: number; to: number }): VNode {
  const load = useLoad(async () => {
    const [before, after] = await Promise.all([
      api().programs.getVersion(program, from),
      api().programs.getVersion(program, to),
    ]);
    return changesBetween(before.config, after.config);
  }, [program, from, to]);
  return (
    <Loaded load={load}>
      {(changes) =>
        changes.length === 0 ? (
          <EmptyState title="No changes">
            Versions {from} and {to} have the same configuration.
          </EmptyState>
        ) : (
          <Diff
            title={`From version ${from} to ${to}`}
            sides={[`Version ${from}`, `Version ${to}`]}
            changes={changes}
          />
        )
      }
    </Loaded>
  );
}

interface DiffProps {
  title: string;
  /** What to call the text before, and the text after. */
  sides: [string, string];
  changes: Change[];
}

export function Diff({ title, sides, changes }: DiffProps): VNode {
  return (
    <Card title={title}>
      {changes.map(({ path, before, after, parts }) => (
        <div key={path} class="stack tight">
          <h3 class="mono">{path}</h3>
          {parts ? (
            <pre class="diff">{parts.map(showPart)}</pre>
          ) : (
            <div class="side-by-side">
              <figure class="tone-bad">
                <figcaption class="muted small">{sides[0]}</figcaption>
                <pre class="diff whole">{before}</pre>
              </figure>
              <figure class="tone-good">
                <figcaption class="muted small">{sides[1]}</figcaption>
                <pre class="diff whole">{after}</pre>
              </figure>
            </div>
          )}
        </div>
      ))}
    </Card>
  );
}

function showPart({ value, added, removed }: Part): VNode | string {
  if (added) return <ins class="tone-good">{value}</ins>;
  return removed ? <del class="tone-bad">{value}</del> : value;
}
