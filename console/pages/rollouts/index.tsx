import { Split } from "lucide-preact";
import type { Section } from "../../app/section.ts";
import { RolloutList } from "./list.tsx";
import { RolloutPage } from "./rollout.tsx";

export const ROLLOUTS: Section = {
  label: "Rollouts",
  icon: Split,
  routes: [
    { path: "/rollouts", render: () => <RolloutList /> },
    { path: "/rollouts/:id", render: (id) => <RolloutPage id={id} /> },
  ],
};
