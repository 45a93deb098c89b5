import type { FieldSpec } from "../../prompting/role-spec.ts";

export type SolverInput = { problem: string; earlier_steps?: string[]; gaps?: string[] };

export const GAPS_FIELD: FieldSpec = { description: "Why earlier answers failed", optional: true, data: true };
export const ANSWER_FIELD: FieldSpec = { description: "The answer alone", aliases: ["final answer"] };
export const OTHER_ROLES = ["proposed steps", "proposer", "verifier", "reporter"];

/** The problems of the default demos. */
export const PEARS = "A crate holds 6 boxes of 12 pears. 15 pears are bruised. How many are good?";
export const AGES = "Ida is older than Jo. Jo is older than Kim. Who is the youngest?";
