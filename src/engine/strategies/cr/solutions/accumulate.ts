import { type Candidate, type Rejection, type Step, withAncestors } from "../../../domain/graph.ts";
import { numbersIn, resultOf } from "../../shared/numbers.ts";
import { reuse, runsOfSameProblem } from "../earlier.ts";
import { emptyLoopState, type LoopState } from "../loop-state.ts";
import type { CrContext } from "../settings.ts";
import { isConfirmed } from "./agreement.ts";
import type { CutStep } from "./cut.ts";
import { FELL, type Screened } from "./screen.ts";

/** A screened solution, and its number in the loop. */
export interface Numbered extends Screened {
  number: number;
  /** What it was told about the dispute held its answer. */
  wasTold: boolean;
}

/** The steps that one loop has accepted, and which of the solutions' cut steps each stands for. */
export class SolutionGraph {
  readonly state: LoopState;
  readonly #context: CrContext;
  readonly #accepted = new Map<CutStep, Step>();
  readonly #byResult = new Map<number, Step>();
  /** What the session's other problems came to. The solutions were shown these, so they did not reach them. */
  readonly #earlierByResult = new Map<number, Step>();

  constructor(context: CrContext, earlier: readonly Step[]) {
    this.#context = context;
    this.state = { ...emptyLoopState(), earlier };
    const same = runsOfSameProblem(context);
    for (const step of earlier) {
      const result = step.formal || same.has(step.origin?.run_id ?? "") ? null : resultOf(step.claim, () => false);
      if (result !== null) this.#earlierByResult.set(result, step);
    }
  }

  /** Accepts every step that a solution of another kind has now confirmed. A result joins the graph once. */
  accumulate(solutions: readonly Numbered[]): void {
    for (const solution of solutions) {
      for (const [place, step] of solution.steps.entries()) {
        if (this.#accepted.has(step) || !isConfirmed(this.#context, step, solution, solutions)) continue;
        if (step.result !== null && this.#earlierByResult.has(step.result)) continue;
        const twin = step.result === null ? undefined : this.#byResult.get(step.result);
        const accepted = twin ?? this.accept(solution, place, "agreement", this.#dependenciesOf(solution, step));
        this.#accepted.set(step, accepted);
        if (step.result !== null) this.#byResult.set(step.result, accepted);
      }
    }
  }

  accept(solution: Numbered, place: number, verified_by: Step["verified_by"], depends_on: string[]): Step {
    const candidate = this.#announce(solution, place, depends_on);
    const step: Step = { id: this.#context.nextStepId(), ...candidate, verified_by };
    reuse(this.#context, this.state, depends_on);
    const data = { ...step, ...markOf(solution, place) };
    this.#context.emit(`${keyOf(solution, place)}/decided`, { type: "step.accepted", data });
    this.state.steps.push(step);
    return step;
  }

  reject(
    solution: Numbered,
    place: number,
    rejected_by: Rejection["rejected_by"],
    reason: string,
    uses: string[],
  ): void {
    const data = { ...this.#announce(solution, place, uses), rejected_by, reason, ...markOf(solution, place) };
    this.#context.emit(`${keyOf(solution, place)}/decided`, { type: "step.rejected", data });
  }

  /** Rejects the steps of a solution that a checker refuted, and their dependants. */
  rejectRefuted(solution: Numbered): void {
    for (const [place, step] of solution.steps.entries()) {
      if (step.fault === undefined) continue;
      const uses = this.#dependenciesOf(solution, step).filter((id) => this.state.steps.some((each) => each.id === id));
      this.reject(solution, place, step.fault === FELL ? "screen" : "checker", step.fault, uses);
    }
  }

  isAccepted(step: CutStep): boolean {
    return this.#accepted.has(step);
  }

  /** The accepted steps of these solutions, with all that they depend on. */
  supportOf(solutions: readonly Numbered[]): Step[] {
    const ids = solutions.flatMap(({ steps }) => steps.flatMap((step) => this.#accepted.get(step)?.id ?? []));
    return withAncestors(this.state.steps, ids);
  }

  /** The nearest accepted steps behind this one, since those between may never be confirmed. */
  #dependenciesOf({ steps }: Numbered, step: CutStep): string[] {
    const ids = new Set<string>();
    const behind = new Set([step]);
    for (const each of behind) {
      const accepted = each === step ? undefined : this.#accepted.get(each);
      if (accepted) {
        ids.add(accepted.id);
        continue;
      }
      for (const earlier of numbersIn(each.claim).flatMap((value) => this.#earlierByResult.get(value) ?? [])) {
        ids.add(earlier.id);
      }
      for (const used of each.uses) behind.add(steps[used] as CutStep);
    }
    return [...ids].sort((a, b) => Number(a.slice(1)) - Number(b.slice(1)));
  }

  #announce(solution: Numbered, place: number, depends_on: string[]): Candidate {
    const { claim, rationale, formal, citations } = solution.steps[place] as CutStep;
    const candidate = { claim, rationale, depends_on, formal, citations };
    const data = { ...candidate, ...markOf(solution, place) };
    this.#context.emit(`${keyOf(solution, place)}/proposed`, { type: "step.proposed", data });
    return candidate;
  }
}

function markOf({ number }: Numbered, place: number): { iteration: number; candidate: string } {
  return { iteration: number, candidate: `c${place + 1}` };
}

function keyOf({ number }: Numbered, place: number): string {
  return `solution${number}/c${place + 1}`;
}
