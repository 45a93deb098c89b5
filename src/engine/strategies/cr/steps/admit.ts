import { checkStep } from "../../../checkers/check-step.ts";
import { Halt } from "../../../domain/errors.ts";
import type { Candidate, Proposal, Rejection, Step } from "../../../domain/graph.ts";
import type { StepCheck } from "../../../domain/task.ts";
import { showCandidate } from "../../../prompting/show-steps.ts";
import { inWaves, keepHalt } from "../../../runtime/waves.ts";
import { reuse } from "../earlier.ts";
import { type LoopState, textIdentity } from "../loop-state.ts";
import { type CrContext, verifiersOf } from "../settings.ts";
import { askVerifiers } from "../verify.ts";
import { dependenciesOf, duplicateReason, type Resolved } from "./screen.ts";

/** A candidate that passed screening and that no checker refused. */
interface Checked extends Proposal {
  check: StepCheck;
  identity: string;
}

/** Screens, checks and verifies the candidates of one reply, and adds the sound ones to the graph. */
export class Admission {
  /** Whether a checker refused something that it had not seen before, which counts as progress. */
  refusedAnew = false;
  readonly #context: CrContext;
  readonly #state: LoopState;
  readonly #iteration: number;
  readonly #resolved: Resolved = new Map();
  /** A duplicate waits for the ruling on the original and is then looked at again. This saves checking it twice. */
  readonly #checks = new Map<string, StepCheck>();

  constructor(context: CrContext, state: LoopState, iteration: number) {
    this.#context = context;
    this.#state = state;
    this.#iteration = iteration;
  }

  async decide(proposals: readonly Proposal[]): Promise<void> {
    for (const { label, candidate } of proposals) {
      this.#context.emit(`${label}/proposed`, { type: "step.proposed", data: { ...candidate, ...this.#mark(label) } });
    }
    for (let waiting = proposals; waiting.length > 0; ) waiting = await this.#decideWave(waiting);
  }

  /** Decides every candidate that waits on no Verifier's ruling, and returns the others. */
  async #decideWave(proposals: readonly Proposal[]): Promise<Proposal[]> {
    const toVerify: Checked[] = [];
    const waiting: Proposal[] = [];
    for (const proposal of proposals) {
      const undecided = [...toVerify, ...waiting].map(({ label }) => label);
      if (proposal.candidate.depends_on.some((id) => undecided.includes(id))) {
        waiting.push(proposal);
        continue;
      }
      const checked = this.#check(proposal);
      if (!checked) continue;
      const { verdict, whole, question } = checked.check;
      if (toVerify.some(({ identity }) => identity === checked.identity)) waiting.push(proposal);
      else if (verdict === "valid" && whole && !question) this.#accept(checked, "checker");
      else toVerify.push(checked);
    }
    await this.#verify(toVerify);
    return waiting;
  }

  /** Where a limit halts the wave part-way, the rulings that were paid for still count. */
  async #verify(candidates: readonly Checked[]): Promise<void> {
    const rulings = await inWaves(
      candidates,
      async (checked) => {
        const { label, candidate, check } = checked;
        const asked = askVerifiers(this.#context, `${label}/verify`, candidate, this.#state, check.question);
        return { checked, ruling: await asked.catch(keepHalt) };
      },
      verifiersOf(this.#context.config).length,
    );
    for (const { checked, ruling } of rulings) {
      if (ruling instanceof Halt) continue;
      if (ruling.accepted) this.#accept(checked, checked.check.verdict === "valid" ? "checker+model" : "model");
      else this.#reject(checked, "model", ruling.reason, ruling.final ? checked.identity : undefined);
    }
    for (const { ruling } of rulings) if (ruling instanceof Halt) throw ruling;
  }

  /** Null where the candidate is rejected with no model call. */
  #check({ label, candidate: offered }: Proposal): Checked | null {
    const { task, instance } = this.#context;
    const dependencies = dependenciesOf(offered, [...this.#state.steps, ...this.#state.earlier], this.#resolved);
    if (typeof dependencies === "string") return this.#reject({ label, candidate: offered }, "screen", dependencies);

    const linked: Candidate = { ...offered, depends_on: dependencies.map((step) => step.id) };
    const check =
      this.#checks.get(label) ??
      this.#context.check(`${label}/check`, linked, () => checkStep(task, instance, linked, dependencies));
    this.#checks.set(label, check);
    const candidate = { ...linked, ...check.standard };
    this.#context.warnOfInjection("A proposed step", `${showCandidate(candidate)}\n${candidate.rationale}`);
    const checked: Checked = { label, candidate, check, identity: check.identity ?? textIdentity(candidate) };

    const earlier = this.#earlierRuling(checked);
    if (earlier) {
      this.#reject(checked, "screen", duplicateReason(earlier));
      // A model often restarts its chain. Candidates that depend on the repeat are linked to the original instead.
      if ("id" in earlier) this.#resolved.set(label, earlier);
      return null;
    }
    if (check.verdict !== "invalid") return checked;
    this.refusedAnew = true;
    return this.#reject(checked, "checker", check.reason, checked.identity);
  }

  /** An earlier ruling on the same claim. A rejected claim is judged again if it now has other dependencies. */
  #earlierRuling({ candidate, identity, check }: Checked): Step | Rejection | undefined {
    const earlier = this.#state.decided.get(identity);
    if (!earlier || "id" in earlier || check.identity !== undefined) return earlier;
    return earlier.depends_on.join() === candidate.depends_on.join() ? earlier : undefined;
  }

  #accept({ label, candidate, identity }: Checked, verified_by: Step["verified_by"]): void {
    const step: Step = { id: this.#context.nextStepId(), ...candidate, verified_by };
    reuse(this.#context, this.#state, step.depends_on);
    this.#context.emit(`${label}/decided`, { type: "step.accepted", data: { ...step, ...this.#mark(label) } });
    this.#state.steps.push(step);
    this.#state.decided.set(identity, step);
    this.#resolved.set(label, step);
  }

  #reject({ label, candidate }: Proposal, by: Rejection["rejected_by"], reason: string, identity?: string): null {
    const rejection: Rejection = { ...candidate, rejected_by: by, reason };
    this.#context.emit(`${label}/decided`, { type: "step.rejected", data: { ...rejection, ...this.#mark(label) } });
    this.#state.rejected.push(rejection);
    if (identity !== undefined) this.#state.decided.set(identity, rejection);
    this.#resolved.set(label, null);
    return null;
  }

  #mark(label: string): { iteration: number; candidate: string } {
    return { iteration: this.#iteration, candidate: label };
  }
}
