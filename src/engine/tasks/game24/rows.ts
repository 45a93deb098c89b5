import type { Rows } from "../../domain/task.ts";
import type { Game24Problem } from "./problem.ts";

export const rows: Rows<Game24Problem> = {
  fields: ["numbers", "target"],
  problemOf: ({ numbers, target }) => {
    if (target === undefined) return typeof numbers === "string" ? numbers : { numbers };
    // Left as it is, to be refused: as a number, `[]` would be 0 and `true` 1.
    if (typeof target !== "string" && typeof target !== "number") return { numbers, target };
    return typeof numbers === "string" ? `Make ${target} from ${numbers}` : { numbers, target: Number(target) };
  },
  family: ({ numbers, target }) => ({ numbers: numbers.toSorted((a, b) => a - b), target }),
  gradedByCheck: true,
};
