import { falseArithmeticIn } from "../../../checkers/equations/check-step.ts";
import { wholeProblem } from "../../../domain/caller-context.ts";
import { Halt } from "../../../domain/errors.ts";
import type { Step } from "../../../domain/graph.ts";
import type { Outcome } from "../../../domain/outcome.ts";
import { keepHalt } from "../../../runtime/waves.ts";
import type { CrContext } from "../settings.ts";
import { askVerifiers } from "../verify.ts";
import type { Numbered, SolutionGraph } from "./accumulate.ts";
import type { Attempts } from "./attempts.ts";
import { cutChain } from "./cut.ts";
import { withoutAgreement } from "./report.ts";

const QUESTION =
  "The candidate is a whole solution, in numbered steps. Judge them in order. If one is faulty, start your reason with its number, as in `Step 2:`.";

/**
 * Answers in prose cannot be compared, so the Verifier reads each chain whole. The steps before the first faulty one
 * are accepted, and the next chain goes on from them. A chain with no fault is the answer.
 */
export async function audit(
  context: CrContext,
  attempts: Attempts,
  graph: SolutionGraph,
  first: Numbered,
): Promise<Outcome> {
  const accepted: Step[] = [];
  const lastId = (): string[] => accepted.slice(-1).map(({ id }) => id);
  let review: string[] = [];
  for (let next: Numbered | null = first; ; ) {
    if (next) {
      const chain = withAnswerAsSteps(context, next, accepted);
      attempts.add(chain);
      const fault = chain.refuted
        ? { place: null, reason: chain.refuted }
        : await firstFault(context, attempts, graph, chain);
      if (fault === "undecided") break;
      const sound = fault ? (fault.place ?? 0) : chain.steps.length;
      for (let place = 0; place < sound; place++) accepted.push(graph.accept(chain, place, "model", lastId()));
      if (!fault) return { ...chain.alone, steps: accepted };
      if (fault.place !== null) graph.reject(chain, fault.place, "model", fault.reason, lastId());
      review = [fault.reason];
    }
    if (!attempts.canAsk) break;
    const feedback = { confirmed_steps: accepted.map(({ claim }) => claim), review };
    const response = await attempts.ask("chain", feedback);
    next = attempts.take(attempts.asked, response);
  }
  const ended = withoutAgreement(attempts);
  return { ...ended, gaps: [...new Set([...ended.gaps, ...review])] };
}

/** The answer is judged with the working. What the chain only repeats of the accepted steps is not judged again. */
function withAnswerAsSteps(context: CrContext, chain: Numbered, accepted: readonly Step[]): Numbered {
  const known = new Set(accepted.map(({ claim }) => claim));
  const ofAnswer = cutChain(chain.answer, new Set()).map((step) => ({
    ...step,
    fault: falseArithmeticIn(wholeProblem(context), step.claim) ?? undefined,
  }));
  const steps = [...chain.steps, ...ofAnswer];
  const isNew = ({ claim }: { claim: string }): boolean => known.size < known.add(claim).size;
  const fresh = steps.filter(isNew);
  return { ...chain, steps: fresh.length > 0 ? fresh : steps.slice(-1) };
}

interface Fault {
  /** Null where the answer was refuted, and no step is to blame. */
  place: number | null;
  reason: string;
}

async function firstFault(
  context: CrContext,
  attempts: Attempts,
  { state }: SolutionGraph,
  { number, steps }: Numbered,
): Promise<Fault | null | "undecided"> {
  const claim = steps.map((step, place) => `Step ${place + 1}: ${step.claim}`).join("\n");
  const candidate = { claim, rationale: "", depends_on: [], formal: null, citations: [] };
  const scope = context.scope(`solution${number}`, { survivesFailures: true });
  const ruling = await askVerifiers(scope, "audit", candidate, state, QUESTION).catch(keepHalt);
  if (ruling instanceof Halt) attempts.take(number, ruling);
  if (ruling instanceof Halt || !ruling.final) return "undecided";
  // No model overrules a checker.
  const refuted = steps.findIndex(({ fault }) => fault !== undefined);
  const named = Number(/\bstep (\d+)/i.exec(ruling.reason)?.[1]) - 1;
  const place = ruling.accepted ? steps.length : named in steps ? named : 0;
  if (refuted >= 0 && refuted <= place) return { place: refuted, reason: steps[refuted]?.fault ?? "" };
  return ruling.accepted ? null : { place, reason: ruling.reason };
}
