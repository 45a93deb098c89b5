import { ChartLine } from "lucide-preact";
import type { Section } from "../../app/section.ts";
import { UsagePage } from "./usage.tsx";

export const USAGE: Section = {
  label: "Usage",
  icon: ChartLine,
  routes: [{ path: "/usage", render: () => <UsagePage /> }],
};
