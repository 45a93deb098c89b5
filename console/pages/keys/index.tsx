import { KeyRound } from "lucide-preact";
import type { Section } from "../../app/section.ts";
import { KeyList } from "./list.tsx";

export const KEYS: Section = {
  label: "Keys",
  icon: KeyRound,
  routes: [{ path: "/keys", render: () => <KeyList /> }],
};
