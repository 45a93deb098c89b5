import { Waypoints } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Section } from "../../app/section.ts";
import { href, usePlace } from "../../lib/router.ts";
import { RunView } from "../../run/run-view.tsx";
import { PageHeader } from "../../ui/page.tsx";
import { EmptyState } from "../../ui/states.tsx";
import { ProblemForm } from "./problem-form.tsx";

/** Takes the screen and the focus, so that the graph grows where it is seen. */
function Watched({ id }: { id: string }): VNode {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    frame.current?.focus({ preventScroll: true });
    frame.current?.scrollIntoView();
  }, []);
  return (
    <div ref={frame} class="stack watched" tabIndex={-1}>
      <RunView id={id} hrefOf={(other) => href("/", { run: other })} />
    </div>
  );
}

function Playground(): VNode {
  const { run } = usePlace().query;
  return (
    <>
      <PageHeader title="Playground" description="Ask a problem, and watch each step get checked before it counts." />
      <ProblemForm />
      {run ? (
        <Watched key={run} id={run} />
      ) : (
        <EmptyState title="The reasoning appears here" icon={Waypoints}>
          Pick an example or type a problem, then choose Solve.
        </EmptyState>
      )}
    </>
  );
}

export const PLAYGROUND: Section = {
  label: "Playground",
  icon: Waypoints,
  routes: [{ path: "/", render: () => <Playground /> }],
};
