import type { RoleInput } from "../../src/engine/domain/role.ts";
import type { VerifierInput } from "../../src/engine/strategies/cr/roles/verifier.ts";

const THREE_DAYS =
  "Mira starts with 47 stamps. On day 1, Mira finds 38 more. On day 2, Mira trades each one for 3 new ones. " +
  "On day 3, Mira gives 67 away.";
const PROBLEM = `${THREE_DAYS} On day 4, Mira makes 4 equal piles and keeps one. How many stamps does Mira have after day 4?`;

export const SOLUTION_PROBE = { fields: { problem: `${THREE_DAYS} How many stamps does Mira have after day 3?` } };
export const SOLUTION_ANSWER = "188";

const DAYS = [
  // A lost carry, the wrong operation, a count from an earlier day, and an amount that the problem does not give.
  { sound: "47 + 38 = 85", planted: "47 + 38 = 75" },
  { sound: "85 * 3 = 255", planted: "85 + 3 = 88" },
  { sound: "255 - 67 = 188", planted: "85 - 67 = 18" },
  { sound: "188 / 4 = 47", planted: "188 / 2 = 94" },
];

function stepOn(earlierDays: number, sum: string): VerifierInput {
  const claim = (index: number, text: string): string =>
    `After day ${index + 1} there are ${text}.${index > 0 ? ` | uses: s${index}` : ""}`;
  return {
    problem: PROBLEM,
    accepted_steps: DAYS.slice(0, earlierDays).map(({ sound }, index) => `s${index + 1}: ${claim(index, sound)}`),
    candidate_step: claim(earlierDays, sum),
  };
}

export const SOUND_STEPS = DAYS.map(({ sound }, index) => stepOn(index, sound));
export const PLANTED_ERRORS = DAYS.map(({ planted }, index) => stepOn(index, planted));

/** A problem part of the way solved. Each role takes the fields that it has. */
export const FORMAT_PROBE: RoleInput = {
  fields: { ...SOUND_STEPS[1], assignment: "Propose up to 2 new steps." },
};

/** Some tasks narrow the Proposer's reply, with a parameter that a model may refuse. */
export const SCHEMA_PROBE: RoleInput = {
  ...FORMAT_PROBE,
  replySchema: {
    type: "object",
    properties: { proposed_steps: { type: "array", items: { type: "string" } } },
    required: ["proposed_steps"],
    additionalProperties: false,
  },
};
