import type { Role } from "../domain/role.ts";
import type { RoleName } from "../domain/version.ts";
import { cot, direct } from "./cot/role.ts";
import { proposer } from "./cr/roles/proposer.ts";
import { reporter } from "./cr/roles/reporter.ts";
import { translator } from "./cr/roles/translator.ts";
import { verifier } from "./cr/roles/verifier.ts";
import { programmer } from "./pal/role.ts";

export const ROLES: Record<RoleName, Role> = { proposer, verifier, reporter, translator, cot, direct, pal: programmer };
