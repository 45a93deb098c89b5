import { Waypoints } from "lucide-preact";
import type { VNode } from "preact";
import type { Section } from "../../app/sections.ts";
import { href, usePlace } from "../../lib/router.ts";
import { RunView } from "../../run/run-view.tsx";
import { PageHeader } from "../../ui/page.tsx";
import { EmptyState } from "../../ui/states.tsx";
import { ProblemForm } from "./problem-form.tsx";

function Playground(): VNode {
  const { run } = usePlace().query;
  return (
    <>
      <PageHeader title="Playground" description="Ask a problem, and watch each step get checked before it counts." />
      <ProblemForm />
      {run ? (
        <RunView key={run} id={run} hrefOf={(id) => href("/", { run: id })} />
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
