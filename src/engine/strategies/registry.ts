import type { Role } from "../domain/role.ts";
import { reserveTags } from "../prompting/escape.ts";
import type { Parsed } from "./define-strategy.ts";
import { STRATEGIES } from "./index.ts";

type Listed = (typeof STRATEGIES)[number];
/** Turns `A | B` into `A & B`. */
type Merged<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

export type StrategyName = Listed["name"];
export type RoleName = keyof Merged<NonNullable<Listed["roles"]>> & string;
export type StrategySettings = Parsed<Merged<ReturnType<NonNullable<Listed["settings"]>>>>;

export const STRATEGY_NAMES = STRATEGIES.map(({ name }) => name) as [StrategyName, ...StrategyName[]];

export function strategyNamed(wanted: StrategyName): Listed {
  return STRATEGIES.find(({ name }) => name === wanted) as Listed;
}

const roles = STRATEGIES.flatMap((strategy): Role[] => Object.values(strategy.roles ?? {}));

/** The tags around all the roles' inputs. No prompt lets text open or close one. */
export const RESERVED_TAGS = [...new Set(roles.flatMap(({ tags }) => tags))];

export const ROLES = Object.fromEntries(roles.map((role) => [role.name, reserveTags(role, RESERVED_TAGS)])) as {
  [Name in RoleName]: Role & { name: Name };
};
