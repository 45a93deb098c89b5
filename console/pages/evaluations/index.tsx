import { FlaskConical } from "lucide-preact";
import type { Section } from "../../app/section.ts";
import { EvaluationPage } from "./evaluation.tsx";
import { EvaluationList } from "./list.tsx";
import { StartPage } from "./start.tsx";

export const EVALUATIONS: Section = {
  label: "Evaluations",
  icon: FlaskConical,
  routes: [
    { path: "/evaluations", render: () => <EvaluationList /> },
    { path: "/evaluations/new", render: () => <StartPage /> },
    { path: "/evaluations/:id", render: (id) => <EvaluationPage id={id} /> },
  ],
};
