import { DATASETS } from "../pages/datasets/index.tsx";
import { EVALUATIONS } from "../pages/evaluations/index.tsx";
import { KEYS } from "../pages/keys/index.tsx";
import { OPTIMIZATIONS } from "../pages/optimizations/index.tsx";
import { PLAYGROUND } from "../pages/playground/index.tsx";
import { PROGRAMS } from "../pages/programs/index.tsx";
import { ROLLOUTS } from "../pages/rollouts/index.tsx";
import { RUNS } from "../pages/runs/index.tsx";
import { USAGE } from "../pages/usage/index.tsx";
import { WEBHOOKS } from "../pages/webhooks/index.tsx";
import type { Section } from "./section.ts";

export const SECTIONS: Section[] = [
  PLAYGROUND,
  RUNS,
  PROGRAMS,
  DATASETS,
  EVALUATIONS,
  OPTIMIZATIONS,
  ROLLOUTS,
  WEBHOOKS,
  KEYS,
  USAGE,
];
