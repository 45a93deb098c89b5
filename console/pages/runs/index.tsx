import { ListChecks } from "lucide-preact";
import type { Section } from "../../app/sections.ts";
import { PageHeader } from "../../ui/page.tsx";

export const RUNS: Section = {
  label: "Runs",
  icon: ListChecks,
  routes: [{ path: "/runs", render: () => <PageHeader title="Runs" /> }],
};
