import type { Role } from "../core/role.ts";
import type { RoleName } from "../core/version.ts";
import { programmer } from "./programmer.ts";
import { proposer } from "./proposer.ts";
import { reporter } from "./reporter.ts";
import { cot, direct } from "./solvers.ts";
import { translator } from "./translator.ts";
import { verifier } from "./verifier.ts";

export const ROLES: Record<RoleName, Role> = { proposer, verifier, reporter, translator, cot, direct, pal: programmer };
