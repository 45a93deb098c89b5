import { z } from "zod";
import type { Model } from "../../domain/model.ts";
import { configOf } from "../../domain/role.ts";
import { CR_MODES, MAX_SOLUTIONS } from "../../domain/solution.ts";
import type { RoleConfig, VersionConfig } from "../../domain/version.ts";
import { CONNECTIONS } from "../../runtime/waves.ts";
import type { Context } from "../context.ts";
import { verifier } from "./roles/verifier.ts";

/** A setting that is null is taken from `roles.verifier`. */
const verifierSchema = z.strictObject({
  model: z.string().min(1).nullable().default(null),
  instruction: z.string().max(20_000).nullable().default(null),
});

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

/** `candidates` is the task's own default for that setting, if it has one. */
export function crSettingsSchema(candidates: number | undefined): typeof crSettings {
  return candidates ? crSettings.extend({ candidates: candidateCount.default(candidates) }) : crSettings;
}

export type CrSettings = { cr: z.infer<typeof crSettings> };
export type CrContext = Context<CrSettings>;

/** The Verifiers that must all accept a step. */
export function verifiersOf(config: VersionConfig & CrSettings): RoleConfig[] {
  const base = configOf(config, verifier);
  if (config.cr.verifiers.length === 0) return [base];
  return config.cr.verifiers.map(({ model, instruction }) => ({
    ...base,
    model: model ?? base.model,
    instruction: instruction ?? base.instruction,
  }));
}

/** The models of the version's Verifiers that are marked `weak_verifier`. */
export function weakVerifiers(context: CrContext): Model[] {
  return verifiersOf(context.config)
    .map(({ model }) => context.model(model))
    .filter(({ weakVerifier }) => weakVerifier);
}
