import { Waypoints } from "lucide-preact";
import type { Section } from "../../app/sections.ts";
import { PageHeader } from "../../ui/page.tsx";

export const PLAYGROUND: Section = {
  label: "Playground",
  icon: Waypoints,
  routes: [{ path: "/", render: () => <PageHeader title="Playground" /> }],
};
