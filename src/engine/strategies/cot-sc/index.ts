import type { RunError } from "../../domain/errors.ts";
import { type Outcome, outcome } from "../../domain/outcome.ts";
import type { Role } from "../../domain/role.ts";
import { inWaves } from "../../runtime/waves.ts";
import type { Context, Reading, Strategy } from "../context.ts";
import { cot, type SolverInput, type SolverReply } from "../cot/role.ts";
import { approachOf } from "../shared/approaches.ts";
import { withEvidence } from "../shared/evidence.ts";
import { finishWithChain } from "../shared/finish.ts";
import { solverInput } from "../shared/single-call.ts";
import { vote, votesToDecide } from "../shared/vote.ts";

/** Some models ignore temperature, so each sample's prompt ends in a line of its own. The rest can stay cached. */
const sampler: Role<SolverInput & { approach: string }, SolverReply> = {
  ...cot,
  render: (config, { fields: { approach, ...fields }, ...input }) =>
    cot
      .render(config, { ...input, fields })
      .map((message, index, { length }) =>
        index === length - 1 ? { ...message, content: `${message.content.trimEnd()}\n\n${approach}\n` } : message,
      ),
};

/** Self-consistency: several chains of thought and a vote. Each wave is the fewest samples that could decide it. */
export const cotSc: Strategy = async (outer) => {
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
};

export function sample(context: Context, number: number): Promise<Reading<SolverReply>> {
  const approach = approachOf(number);
  const { fields, replySchema } = solverInput(context, cot);
  const input = { fields: { ...fields, approach }, replySchema };
  return context.ask(`sample${number}/solve`, sampler, input, { temperature: context.config.cot_sc.temperature });
}
