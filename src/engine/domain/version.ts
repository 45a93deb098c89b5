import { z } from "zod";
import type { JsonObject } from "../../lib/json.ts";
import { CONNECTIONS } from "../runtime/waves.ts";
import type { Limits } from "./limits.ts";
import type { RouterSettings } from "./route.ts";
import { CR_MODES } from "./solution.ts";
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
}

/** What is null comes from `roles.verifier`. */
const verifierSchema = z.strictObject({
  model: z.string().min(1).nullable().default(null),
  instruction: z.string().max(20_000).nullable().default(null),
});

export const MAX_SOLUTIONS = 40;

const candidateCount = z.int().min(1).max(12);
const crSettings = z.strictObject({
  mode: z.enum(CR_MODES).default("steps"),
  max_solutions: z.int().min(1).max(MAX_SOLUTIONS).default(5),
  on_dispute: z.enum(["blind", "build", "verify"]).default("blind"),
  check_last_step: z.boolean().default(false),
  candidates: candidateCount.default(4),
  stuck_after: z.int().min(1).max(100).default(4),
  rejections_shown: z.int().min(0).max(50).default(6),
  branches: z.int().min(1).max(8).default(1),
  hint_rounds: z.int().min(0).max(8).default(0),
  verifiers: z.array(verifierSchema).max(CONNECTIONS).default([]),
  context_tokens: z.int().min(100).max(1_000_000).default(1_800),
});

export function crSettingsSchema(candidates: number | undefined): typeof crSettings {
  return candidates ? crSettings.extend({ candidates: candidateCount.default(candidates) }) : crSettings;
}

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
  cr: z.infer<typeof crSettings>;
  cot_sc: z.infer<typeof cotScSettingsSchema>;
  router: RouterSettings;
  min_verification: Verification;
  task: JsonObject;
}

/** The Verifiers that must all accept a step. */
export function verifiersOf({ roles: { verifier }, cr }: VersionConfig): RoleConfig[] {
  if (cr.verifiers.length === 0) return [verifier];
  return cr.verifiers.map(({ model, instruction }) => ({
    ...verifier,
    model: model ?? verifier.model,
    instruction: instruction ?? verifier.instruction,
  }));
}
