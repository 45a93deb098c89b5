import { TrendingUp } from "lucide-preact";
import type { Section } from "../../app/section.ts";
import { OptimizationList } from "./list.tsx";
import { OptimizationPage } from "./optimization.tsx";

export const OPTIMIZATIONS: Section = {
  label: "Optimizations",
  icon: TrendingUp,
  routes: [
    { path: "/optimizations", render: () => <OptimizationList /> },
    { path: "/optimizations/:id", render: (id) => <OptimizationPage id={id} /> },
  ],
};
