import { Bot, CheckCheck, CircleDashed, type LucideIcon, ShieldCheck, X } from "lucide-preact";
import type { VNode } from "preact";
import type { Run } from "../../client/index.ts";
import type { Rejection, Step } from "../../src/engine/domain/graph.ts";
import { Badge, type Tone } from "../ui/badge.tsx";
import type { Entry } from "./progress.ts";

interface Label {
  tone: Tone;
  icon: LucideIcon;
  text: string;
}

export const VERIFICATIONS: Record<Run["verification"], Label> = {
  proved: { tone: "good", icon: ShieldCheck, text: "Proved" },
  checked: { tone: "info", icon: ShieldCheck, text: "Checked" },
  judged: { tone: "warning", icon: Bot, text: "Judged" },
  none: { tone: "neutral", icon: CircleDashed, text: "Not verified" },
};

const ACCEPTED: Record<Step["verified_by"], Label> = {
  checker: { tone: "good", icon: ShieldCheck, text: "Checker" },
  "checker+model": { tone: "info", icon: ShieldCheck, text: "Checker and model" },
  agreement: { tone: "info", icon: CheckCheck, text: "Agreement" },
  model: { tone: "warning", icon: Bot, text: "Only a model" },
};

const REJECTED: Record<Rejection["rejected_by"], string> = {
  screen: "Screened out",
  checker: "Rejected by a checker",
  model: "Rejected by a model",
};

export function VerificationBadge({ verification }: Pick<Run, "verification">): VNode {
  const { tone, icon, text } = VERIFICATIONS[verification];
  return (
    <Badge tone={tone} icon={icon}>
      {text}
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
