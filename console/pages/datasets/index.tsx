import { Database } from "lucide-preact";
import type { Section } from "../../app/section.ts";
import { DatasetPage } from "./dataset.tsx";
import { DatasetList } from "./list.tsx";

export const DATASETS: Section = {
  label: "Datasets",
  icon: Database,
  routes: [
    { path: "/datasets", render: () => <DatasetList /> },
    { path: "/datasets/:name", render: (name) => <DatasetPage name={name} /> },
  ],
};
