import { Layers } from "lucide-preact";
import type { Section } from "../../app/section.ts";
import { ProgramList } from "./list.tsx";
import { ProgramPage } from "./program.tsx";
import { VersionPage } from "./version.tsx";

export const PROGRAMS: Section = {
  label: "Programs",
  icon: Layers,
  routes: [
    { path: "/programs", render: () => <ProgramList /> },
    { path: "/programs/:name", render: (name) => <ProgramPage name={name} /> },
    {
      path: "/programs/:name/versions/:number",
      render: (name, number) => <VersionPage name={name} number={Number(number)} />,
    },
  ],
};
