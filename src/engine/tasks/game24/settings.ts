import { z } from "zod";
import type { Instance } from "../../domain/task.ts";
import type { Game24Problem } from "./problem.ts";

export const game24Settings = z.strictObject({
  /** Who decides whether the target is still in reach after a step: a search, the Verifier, or nobody. */
  lookahead: z.enum(["exact", "model", "none"]).default("exact"),
});
export type Game24Settings = z.infer<typeof game24Settings>;
export type PuzzleInstance = Instance<Game24Problem, Game24Settings>;
