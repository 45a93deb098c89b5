import { defineRole, PROBLEM_FIELD } from "../../../prompting/define-role.ts";

/** Writes a problem in its task's formal notation. The task gives the notation, in the instruction and demos. */
export const translator = defineRole<{ problem: string }, string>({
  name: "translator",
  inputs: { problem: PROBLEM_FIELD },
  outputs: { translation: { description: "The problem in formal notation, or None where it cannot be written so" } },
  endsAt: ["answer", "final answer", "explanation", "verdict"],
  expendable: [],
  defaults: {
    instruction: "Write the problem in formal notation. Do not solve it",
    demos: [],
    temperature: 0.1,
    max_tokens: 800,
  },
  plain: {
    rules: () => "Reply with the translation alone.",
    reply: ({ translation = "" }) => translation,
    defaults: {},
  },
  // A truncated translation is refused, since it would describe a different problem.
  read: (reply) => (reply.cut ? null : reply.all("translation")[0] || reply.unlabelled || null),
});
