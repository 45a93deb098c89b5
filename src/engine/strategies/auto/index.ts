import { defineStrategy } from "../define-strategy.ts";
import { route } from "./cascade.ts";
import { routerSettingsSchema } from "./settings.ts";

/** The router: a cheap attempt where that may be enough, and `cr` where it is not. */
export const auto = defineStrategy({ name: "auto", settings: () => ({ router: routerSettingsSchema }), run: route });
