import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "smol-toml";
import { z } from "zod";
import { ROOT } from "../root.ts";

const configSchema = z.object({
  name: z.string(),
  main: z.string(),
  compatibility_date: z.string(),
  compatibility_flags: z.array(z.string()).default([]),
  assets: z.object({ directory: z.string() }),
  d1_databases: z.array(z.object({ binding: z.string(), migrations_dir: z.string().default("migrations") })),
  durable_objects: z.object({ bindings: z.array(z.object({ name: z.string(), class_name: z.string() })) }),
  triggers: z.object({ crons: z.array(z.string()) }),
});
export type WranglerConfig = z.infer<typeof configSchema>;

/** The parts of wrangler.toml that a local server shares with a deployment. */
export function readWranglerConfig(): WranglerConfig {
  return configSchema.parse(parse(readFileSync(join(ROOT, "wrangler.toml"), "utf8")));
}
