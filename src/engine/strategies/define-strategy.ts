import type { z } from "zod";
import type { Outcome } from "../domain/outcome.ts";
import type { Role } from "../domain/role.ts";
import type { Task } from "../domain/task.ts";
import type { Context } from "./context.ts";

type Schemas = Record<string, z.ZodType>;
type None = Record<never, never>;
export type Parsed<Settings extends Schemas> = { [Key in keyof Settings]: z.output<Settings[Key]> };

export interface Strategy<Name extends string, Settings extends Schemas, Roles, Reads> {
  /** What callers give as `strategy`. */
  name: Name;
  /** Each schema becomes a section of a version's config, under its key. Every setting in it needs a default. */
  settings?: (task: Task) => Settings;
  /** The roles that it owns, each under its name. They appear in a version's `roles`. */
  roles?: Roles;
  run: (context: Context<Reads>) => Promise<Outcome>;
}

/** Infers a strategy's types. `Reads` is the settings that `run` may read: its own, unless it declares more. */
export function defineStrategy<
  const Name extends string,
  Settings extends Schemas = None,
  Roles extends Record<string, Role> = None,
  Reads = Parsed<Settings>,
>(strategy: Strategy<Name, Settings, Roles, Reads>): Strategy<Name, Settings, Roles, Reads> {
  return strategy;
}
