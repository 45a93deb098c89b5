import { estimateTokens } from "../../engine/domain/tokens.ts";
import type { RoleConfig } from "../../engine/domain/version.ts";
import type { Env } from "../common/env.ts";
import { configuredModels } from "../programs/served-by.ts";

/** More than the wording that Cairn puts round a role's instruction. */
const FRAME_TOKENS = 1_500;

/** Errs high for one call of any of the roles, so that work which is given this much can always make its first. */
export function tokensForOneCall(env: Env, roles: readonly RoleConfig[], shown: unknown): number {
  const sizeOf = (value: unknown): number => estimateTokens(JSON.stringify(value));
  const thinking = Math.max(...configuredModels(env).map(({ thinkingTokens }) => thinkingTokens));
  return FRAME_TOKENS + thinking + sizeOf(shown) + Math.max(...roles.map((role) => sizeOf(role) + role.max_tokens));
}
