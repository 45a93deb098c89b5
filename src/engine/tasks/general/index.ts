import { z } from "zod";
import { unknown } from "../../core/checker.ts";
import type { Task } from "../../core/task.ts";
import { textOrObject } from "../text-or-object.ts";
import { grade } from "./grade.ts";

const problemObject = z.strictObject({ text: z.string().regex(/\S/, "The problem is empty.") });
type GeneralProblem = z.infer<typeof problemObject>;

export const general: Task<GeneralProblem> = {
  problem: textOrObject((text) => ({ text }), problemObject),
  settings: z.strictObject({}),
  roles: {},
  show: ({ problem }) => problem.text,
  checkStep: () => ({ ...unknown("The step is in words."), whole: false }),
  grade,
};
