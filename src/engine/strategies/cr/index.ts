import { defineStrategy } from "../define-strategy.ts";
import { proposer } from "./roles/proposer.ts";
import { reporter } from "./roles/reporter.ts";
import { translator } from "./roles/translator.ts";
import { verifier } from "./roles/verifier.ts";
import { crSettingsSchema } from "./settings.ts";
import { solveByCr } from "./solve.ts";

/** Cumulative Reasoning. `solutions/` and `steps/` hold its two modes. */
export const cr = defineStrategy({
  name: "cr",
  settings: (task) => ({ cr: crSettingsSchema(task.candidates) }),
  roles: { proposer, verifier, reporter, translator },
  run: solveByCr,
});
