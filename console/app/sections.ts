import type { LucideIcon } from "lucide-preact";
import type { Route } from "../lib/router.ts";
import { DATASETS } from "../pages/datasets/index.tsx";
import { EVALUATIONS } from "../pages/evaluations/index.tsx";
import { OPTIMIZATIONS } from "../pages/optimizations/index.tsx";
import { PLAYGROUND } from "../pages/playground/index.tsx";
import { PROGRAMS } from "../pages/programs/index.tsx";
import { ROLLOUTS } from "../pages/rollouts/index.tsx";
import { RUNS } from "../pages/runs/index.tsx";

/** An entry of the navigation, which links to the first of its routes. */
export interface Section {
  label: string;
  icon: LucideIcon;
  routes: [Route, ...Route[]];
}

export const SECTIONS: Section[] = [PLAYGROUND, RUNS, PROGRAMS, DATASETS, EVALUATIONS, OPTIMIZATIONS, ROLLOUTS];
