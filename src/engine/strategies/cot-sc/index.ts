import { z } from "zod";
import type { RunError } from "../../domain/errors.ts";
import { type Outcome, outcome } from "../../domain/outcome.ts";
import type { Role } from "../../domain/role.ts";
import type { SolverReply } from "../../domain/solution.ts";
import { inWaves } from "../../runtime/waves.ts";
import type { Context, Reading } from "../context.ts";
import { cotRole } from "../cot/role.ts";
import { defineStrategy } from "../define-strategy.ts";
import { approachOf } from "../shared/approaches.ts";
import { withEvidence } from "../shared/evidence.ts";
import { finishWithChain } from "../shared/finish.ts";
import { solverInput } from "../shared/single-call.ts";
import type { SolverInput } from "../shared/solver-fields.ts";
import type { SolverSettings } from "../shared/trim-steps.ts";
import { vote, votesToDecide } from "../shared/vote.ts";

const settings = z.strictObject({
  samples: z.int().min(1).max(40).default(5),
  temperature: z.number().min(0).max(2).default(0.7),
});
export type CotScSettings = { cot_sc: z.infer<typeof settings> };
type CotScContext = Context<CotScSettings & SolverSettings>;

/** Some models ignore temperature, so each sample's prompt ends in a line of its own. The rest can stay cached. */
const sampler: Role<SolverInput & { approach: string }, SolverReply> = {
  ...cotRole,
  render: (config, { fields: { approach, ...fields }, ...input }, reservedTags) =>
    cotRole
      .render(config, { ...input, fields }, reservedTags)
      .map((message, index, { length }) =>
        index === length - 1 ? { ...message, content: `${message.content.trimEnd()}\n\n${approach}\n` } : message,
      ),
};

/** Self-consistency: several chains of thought and a vote. */
export const cotSc = defineStrategy({ name: "cot-sc", settings: () => ({ cot_sc: settings }), run: sampleAndVote });

/** Samples go out in waves, each as small as could decide the vote. */
async function sampleAndVote(outer: CotScContext): Promise<Outcome> {
  const context = outer.scope("cot-sc");
  const { samples } = context.config.cot_sc;
  const outcomes: Outcome[] = [];
  const faults: RunError[] = [];
  let standing = vote(context, outcomes);
  for (let drawn = 0; votesToDecide(standing, samples - drawn) > 0; ) {
    const numbers = Array.from({ length: votesToDecide(standing, samples - drawn) }, (_, index) => drawn + index + 1);
    for (const reading of await inWaves(numbers, (number) => sample(context, number))) {
      const scope = context.scope(`sample${++drawn}`);
      if ("fault" in reading) faults.push(reading.fault);
      else outcomes.push(finishWithChain(scope, reading.said));
    }
    const answers = outcomes.map(({ answer }) => answer);
    standing = context.check(`vote${drawn}`, answers, () => vote(context, outcomes));
  }
  if (outcomes.length === 0) throw faults[0];
  for (const { message } of faults) context.warn(`A sample did not vote. ${message}`);
  const winner = standing.winner === null ? undefined : outcomes[standing.winner];
  const ended = winner ?? outcome("refuted", { gaps: [...new Set(outcomes.flatMap(({ gaps }) => gaps))] });
  return withEvidence(
    context,
    ended,
    outcomes.flatMap(({ solutions }) => solutions),
  );
}

export function sample(context: CotScContext, number: number): Promise<Reading<SolverReply>> {
  const approach = approachOf(number);
  const { fields, replySchema } = solverInput(context, cotRole);
  const input = { fields: { ...fields, approach }, replySchema };
  return context.ask(`sample${number}/solve`, sampler, input, { temperature: context.config.cot_sc.temperature });
}
