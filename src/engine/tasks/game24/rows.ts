import type { Rows } from "../../core/task.ts";
import type { Game24Problem } from "./problem.ts";

export const rows: Rows<Game24Problem> = {
  fields: ["numbers", "target"],
  problemOf: ({ numbers, target }) => {
    if (typeof numbers === "string") return target === undefined ? numbers : `Make ${target} from ${numbers}`;
    return target === undefined ? { numbers } : { numbers, target: Number(target) };
  },
  family: ({ numbers, target }) => ({ numbers: numbers.toSorted((a, b) => a - b), target }),
  gradedByCheck: true,
};
