import { Check, type LucideIcon, Pause, Play, RefreshCw, Undo2 } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Rollout } from "../../../client/index.ts";
import type { RolloutAction } from "../../../client/rollouts.ts";
import { api } from "../../lib/key.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Warnings } from "../../ui/warnings.tsx";
import { standingOf } from "./standing.tsx";

interface Control {
  action: RolloutAction;
  label: string;
  icon: LucideIcon;
  when: ReturnType<typeof standingOf>[];
  effect: (rollout: Rollout) => string;
}

const CONTROLS: Control[] = [
  {
    action: "analyze",
    label: "Analyze",
    icon: RefreshCw,
    when: ["active", "paused"],
    effect: () =>
      "This does now what the schedule would: it counts the outcomes that are due, and may advance, promote or roll back on them.",
  },
  {
    action: "pause",
    label: "Pause",
    icon: Pause,
    when: ["active"],
    effect: ({ version }) =>
      `Version ${version} keeps serving its share, and a guard can still roll it back. It neither advances nor promotes itself, and the deadline stays.`,
  },
  {
    action: "resume",
    label: "Resume",
    icon: Play,
    when: ["paused"],
    effect: ({ version }) => `Version ${version} can advance and promote itself again.`,
  },
  {
    action: "promote",
    label: "Promote",
    icon: Check,
    when: ["active", "paused"],
    effect: ({ version }) =>
      `Version ${version} becomes the live one for all traffic, without waiting for the evidence.`,
  },
  {
    action: "rollback",
    label: "Roll back",
    icon: Undo2,
    when: ["active", "paused", "promoted"],
    effect: ({ version, baseline_version }) =>
      `Version ${version} stops serving within 5 seconds. Version ${baseline_version} takes all the traffic.`,
  },
];

export function Controls({ rollout, onChange }: { rollout: Rollout; onChange: () => void }): VNode {
  const [asked, setAsked] = useState<Control>();
  const ask = (control: Control): void => {
    setAsked(control);
    // The page of a rollout that has ended is not polled, and a newer one may have begun since it was loaded.
    onChange();
  };
  return (
    <>
      {CONTROLS.filter(({ when }) => when.includes(standingOf(rollout))).map((control) => (
        <Button key={control.action} icon={control.icon} onClick={() => ask(control)}>
          {control.label}
        </Button>
      ))}
      {asked && (
        <Dialog
          title={`${asked.label} ${rollout.program}@${rollout.version}?`}
          confirm={asked.label}
          danger={asked.action === "rollback"}
          onConfirm={() => api().rollouts.act(rollout.id, asked.action).finally(onChange)}
          onClose={() => setAsked(undefined)}
        >
          <p>{asked.effect(rollout)}</p>
          {rollout.status === "promoted" && <Warnings warnings={rollout.warnings} />}
        </Dialog>
      )}
    </>
  );
}
