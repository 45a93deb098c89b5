import type { RoleName } from "../../src/engine/strategies/registry.ts";

/** A demo's fields, less those that come from the problem. */
export interface Draft {
  role: RoleName;
  /** A role's demos should show each of its kinds, such as both verdicts. */
  kind: string;
  input: Record<string, string | readonly string[] | undefined>;
  output: Record<string, string>;
}
