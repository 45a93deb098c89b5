import { z } from "zod";
import type { JsonObject } from "./json.ts";
import type { Limits } from "./limits.ts";
import type { RouterSettings } from "./route.ts";
import type { Verification } from "./verification.ts";

export type RoleName = "proposer" | "verifier" | "reporter" | "translator" | "cot" | "direct" | "pal";

export const demoSchema = z.strictObject({
  input: z.record(z.string(), z.string()),
  output: z.record(z.string(), z.string()),
  source: z
    .strictObject({ dataset: z.string().max(64), item_id: z.string().max(64) })
    .optional()
    .meta({ description: "The dataset's name, and the item that it came from. No model sees it." }),
});
export type Demo = z.infer<typeof demoSchema>;

export interface RoleConfig {
  instruction: string;
  demos: Demo[];
  /** A model's name in the deployment's configuration; null is the default model. */
  model: string | null;
  temperature: number;
  max_tokens: number;
}

export const crSettingsSchema = z.strictObject({
  candidates: z.int().min(1).max(12).default(4),
  stuck_after: z.int().min(1).max(100).default(4),
  rejections_shown: z.int().min(0).max(50).default(6),
});

export const cotScSettingsSchema = z.strictObject({
  samples: z.int().min(1).max(40).default(5),
  temperature: z.number().min(0).max(2).default(0.7),
});

/** A program's whole configuration, with every default filled in. */
export interface VersionConfig {
  strategy: string;
  roles: Record<RoleName, RoleConfig>;
  limits: Limits;
  call_timeout_seconds: number;
  cr: z.infer<typeof crSettingsSchema>;
  cot_sc: z.infer<typeof cotScSettingsSchema>;
  router: RouterSettings;
  min_verification: Verification;
  task: JsonObject;
}
