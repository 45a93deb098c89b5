import type { VNode } from "preact";
import type { Program } from "../../../client/index.ts";
import { Select } from "../../ui/field.tsx";

export type Task = Program["task"];

const TASKS: Record<Task, string> = {
  general: "Any question in words, with or without documents.",
  math: "Mathematics, in text or LaTeX.",
  logic: "Premises and a conclusion that is True, False or Unknown.",
  game24: "Numbers to combine into a target.",
  code: "A JavaScript function's description, with its tests.",
};

export function TaskSelect({ value, onChange }: { value: Task; onChange: (task: Task) => void }): VNode {
  return (
    <Select
      label="Task"
      hint={TASKS[value]}
      options={Object.keys(TASKS)}
      value={value}
      onChange={(task) => onChange(task as Task)}
    />
  );
}
