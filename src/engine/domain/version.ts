import { z } from "zod";
import type { JsonObject } from "../../lib/json.ts";
import type { Limits } from "./limits.ts";
import type { Effort } from "./model.ts";
import type { Verification } from "./verification.ts";

export const demoSchema = z.strictObject({
  input: z.record(z.string(), z.string()),
  output: z.record(z.string(), z.string()),
  source: z
    .strictObject({ dataset: z.string().max(64), item_id: z.string().max(64) })
    .optional()
    .meta({ description: "The dataset's name, and the item that it came from. No model sees it." }),
});
export type Demo = z.infer<typeof demoSchema>;

export const PROMPT_FORMATS = ["fields", "plain"] as const;

export interface RoleConfig {
  /** Only for a role that writes whole solutions. */
  format?: (typeof PROMPT_FORMATS)[number];
  instruction: string;
  demos: Demo[];
  /** A model's name in the deployment's configuration; null is the default model. */
  model: string | null;
  temperature: number;
  max_tokens: number;
  effort?: Effort | undefined;
}

/** The part of a version's configuration that belongs to no one strategy, with every default filled in. */
export interface VersionConfig {
  strategy: string;
  roles: Partial<Record<string, RoleConfig>>;
  limits: Limits;
  call_timeout_seconds: number;
  min_verification: Verification;
  task: JsonObject;
}
