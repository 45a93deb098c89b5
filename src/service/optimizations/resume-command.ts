import { z } from "zod";
import { ENGINE_REVISION } from "../../engine/run.ts";
import { shellWord } from "../../lib/text.ts";
import type { OptimizationRow } from "../db/tables/optimizations.ts";

/** What `cairn optimize` sends. Any other settings are another optimizer's. */
const commandSettingsSchema = z.strictObject({
  teacher: z.string().nullable(),
  keep_strategy: z.literal(true).optional(),
});

/** It spells out all that identifies the optimization, so that it still does once the live version has changed. */
export function resumeCommandOf(row: OptimizationRow): string | null {
  const settings = commandSettingsSchema.safeParse(row.settings).data;
  if (!settings || row.engine_revision !== ENGINE_REVISION) return null;
  const options = {
    dataset: row.dataset,
    "base-version": row.base_version,
    seed: row.seed,
    teacher: settings.teacher,
    "max-calls": row.max_calls,
    "max-tokens": row.max_tokens,
    "max-cost-usd": row.max_cost_usd,
  };
  const flags = Object.entries(options).flatMap(([name, value]) => (value === null ? [] : [`--${name}`, `${value}`]));
  if (settings.keep_strategy) flags.push("--keep-strategy");
  return ["cairn", "optimize", row.program, ...flags].map(shellWord).join(" ");
}
