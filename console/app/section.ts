import type { LucideIcon } from "lucide-preact";
import type { Route } from "../lib/router.ts";

/** An entry of the navigation, which links to the first of its routes. */
export interface Section {
  label: string;
  icon: LucideIcon;
  routes: [Route, ...Route[]];
}
