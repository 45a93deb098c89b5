import { ListChecks } from "lucide-preact";
import type { VNode } from "preact";
import type { Run } from "../../../client/index.ts";
import type { Section } from "../../app/section.ts";
import { href, navigate, usePlace } from "../../lib/router.ts";
import { RunView } from "../../run/run-view.tsx";
import { PageHeader } from "../../ui/page.tsx";
import { Tabs } from "../../ui/tabs.tsx";
import { evaluationPath } from "../evaluations/links.ts";
import { ReviewQueue } from "./review-queue.tsx";
import { RunList, runHref } from "./run-list.tsx";

function Runs(): VNode {
  const { query } = usePlace();
  const isQueue = query.needs_review === "true";
  return (
    <>
      <PageHeader title="Runs" description="Every problem that was asked, and how far its answer was verified." />
      <Tabs
        label="Runs"
        tabs={["All runs", "Needs review"]}
        current={isQueue ? "Needs review" : "All runs"}
        onChange={(tab) => navigate("/runs", tab === "Needs review" ? { needs_review: "true" } : {})}
      >
        {isQueue ? <ReviewQueue /> : <RunList query={query} />}
      </Tabs>
    </>
  );
}

function RunPage({ id }: { id: string }): VNode {
  function header(run: Run | undefined): VNode {
    // An evaluation's runs are not in the list of runs.
    const back = run?.evaluation_id
      ? { href: href(evaluationPath(run.evaluation_id)), label: "Evaluation" }
      : { href: href("/runs"), label: "Runs" };
    return <PageHeader title="Run" description={<code>{id}</code>} back={back} />;
  }
  return <RunView key={id} id={id} hrefOf={runHref} header={header} />;
}

export const RUNS: Section = {
  label: "Runs",
  icon: ListChecks,
  routes: [
    { path: "/runs", render: () => <Runs /> },
    { path: "/runs/:id", render: (id) => <RunPage id={id} /> },
  ],
};
