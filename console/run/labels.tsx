import { Bot, CircleDashed, type LucideIcon, ShieldCheck, X } from "lucide-preact";
import type { VNode } from "preact";
import type { Run } from "../../client/index.ts";
import type { Rejection, Step } from "../../src/engine/core/graph.ts";
import { humanize } from "../lib/format.ts";
import { Badge, type Tone } from "../ui/badge.tsx";
import type { Entry } from "./progress.ts";

interface Label {
  tone: Tone;
  icon: LucideIcon;
  text: string;
}

export const VERIFICATIONS: Record<Run["verification"], Label> = {
  proved: { tone: "good", icon: ShieldCheck, text: "Checkers alone establish this answer. No model's word is needed." },
  checked: {
    tone: "info",
    icon: ShieldCheck,
    text: "Code checked this, but it is no proof: a model put the words into formal form, or it passed only the program's own check.",
  },
  judged: {
    tone: "warning",
    icon: Bot,
    text: "This rests on steps that only a model checked, and a model can be wrong.",
  },
  none: { tone: "neutral", icon: CircleDashed, text: "Nothing verified this answer. It is only a model's word." },
};

const ACCEPTED: Record<Step["verified_by"], Label> = {
  checker: { tone: "good", icon: ShieldCheck, text: "Checker" },
  "checker+model": { tone: "info", icon: ShieldCheck, text: "Checker and model" },
  model: { tone: "warning", icon: Bot, text: "Only a model" },
};

const REJECTED: Record<Rejection["rejected_by"], string> = {
  screen: "Screened out",
  checker: "Rejected by a checker",
  model: "Rejected by a model",
};

export function VerificationBadge({ verification }: Pick<Run, "verification">): VNode {
  const { tone, icon } = VERIFICATIONS[verification];
  return (
    <Badge tone={tone} icon={icon}>
      {verification === "none" ? "Not verified" : humanize(verification)}
    </Badge>
  );
}

/** Who accepted or rejected it. */
export function VerdictBadge({ entry: { step, rejection } }: { entry: Entry }): VNode {
  const { tone, icon, text }: Label = step
    ? ACCEPTED[step.verified_by]
    : { tone: "bad", icon: X, text: REJECTED[rejection.rejected_by] };
  return (
    <Badge tone={tone} icon={icon}>
      {text}
    </Badge>
  );
}
