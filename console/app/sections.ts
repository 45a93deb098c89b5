import type { LucideIcon } from "lucide-preact";
import type { Route } from "../lib/router.ts";
import { PLAYGROUND } from "../pages/playground/index.tsx";
import { RUNS } from "../pages/runs/index.tsx";

/** An entry of the navigation, which links to the first of its routes. */
export interface Section {
  label: string;
  icon: LucideIcon;
  routes: [Route, ...Route[]];
}

export const SECTIONS: Section[] = [PLAYGROUND, RUNS];
