import type { Task } from "../domain/task.ts";
import { code } from "./code/index.ts";
import { game24 } from "./game24/index.ts";
import { general } from "./general/index.ts";
import { logic } from "./logic/index.ts";
import { math } from "./math/index.ts";

export const TASKS = { general, math, logic, game24, code } satisfies Record<string, Task>;
export type TaskName = keyof typeof TASKS;
export const TASK_NAMES = Object.keys(TASKS) as [TaskName, ...TaskName[]];

export function isTaskName(name: string): name is TaskName {
  return Object.hasOwn(TASKS, name);
}
