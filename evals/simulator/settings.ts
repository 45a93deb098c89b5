import { z } from "zod";

const rate = z.number().min(0).max(1).default(0);

export const settingsSchema = z.object({
  seed: z.int().default(1),
  /** Of each step that it proposes or works through. */
  errorRate: rate,
  /** Of each verdict. */
  verdictErrorRate: rate,
  /** Of each reply. An untidy reply means the same as a tidy one. */
  untidyRate: rate,
});
export type SimulatorSettings = z.input<typeof settingsSchema>;
