import "./badge.css";
import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { humanize } from "../lib/format.ts";

export type Tone = "neutral" | "good" | "info" | "warning" | "bad";

interface BadgeProps {
  tone?: Tone;
  icon?: LucideIcon;
  children: ComponentChildren;
}

export function Badge({ tone = "neutral", icon: Icon, children }: BadgeProps): VNode {
  return (
    <span class={`badge tone-${tone}`}>
      {Icon && <Icon />}
      {children}
    </span>
  );
}

const STATUS_TONES: Record<string, Tone> = {
  running: "info",
  active: "info",
  pending: "info",
  on: "good",
  delivered: "good",
  completed: "good",
  improved: "good",
  promoted: "good",
  incomplete: "warning",
  inconclusive: "warning",
  interrupted: "warning",
  paused: "warning",
  off: "warning",
  failed: "bad",
  rolled_back: "bad",
};

/** The status of a run, an evaluation, an optimization, a rollout, a webhook or a delivery. */
export function StatusBadge({ status }: { status: string }): VNode {
  return <span class={`status tone-${STATUS_TONES[status] ?? "neutral"}`}>{humanize(status)}</span>;
}
