import { z } from "zod";

const rate = z.number().min(0).max(1).default(0);

export const settingsSchema = z.object({
  seed: z.int().default(1),
  /** Of each step that it proposes or works through. */
  errorRate: rate,
  /** What each step of a reply adds to the error rate of the next, so that long chains are hard. */
  errorGrowth: rate,
  /** Of each problem: every whole attempt at it, in words or as a program, makes the same mistakes. */
  sameMistakeRate: rate,
  /** What a multiplication adds to the error rate of its step. */
  weaknessRate: rate,
  /** Demos change the error rates, and an instruction can mend the weakness. */
  heedsPrompts: z.boolean().default(false),
  /** Of each verdict. */
  verdictErrorRate: rate,
  /** Of each reply. An untidy reply means the same as a tidy one. */
  untidyRate: rate,
});
export type SimulatorSettings = z.input<typeof settingsSchema>;
