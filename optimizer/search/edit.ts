import type { ProgramConfig } from "../../src/engine/config.ts";
import type { RoleConfig } from "../../src/engine/domain/version.ts";
import type { RoleName } from "../../src/engine/strategies/registry.ts";

export function withRole(config: ProgramConfig, role: RoleName, change: Partial<RoleConfig>): ProgramConfig {
  return { ...config, roles: { ...config.roles, [role]: { ...config.roles[role], ...change } } };
}

export function withRouter(config: ProgramConfig, change: Partial<ProgramConfig["router"]>): ProgramConfig {
  return { ...config, router: { ...config.router, ...change } };
}
