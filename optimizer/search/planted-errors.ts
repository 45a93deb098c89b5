import type { ProgramConfig } from "../../src/engine/config.ts";
import { withPassages } from "../../src/engine/documents/select.ts";
import type { Step } from "../../src/engine/domain/graph.ts";
import { type Judgement, verifier } from "../../src/engine/strategies/cr/roles/verifier.ts";
import { verifiersOf } from "../../src/engine/strategies/cr/settings.ts";
import { verifierInput } from "../../src/engine/strategies/cr/verify.ts";
import { ROLES } from "../../src/engine/strategies/registry.ts";
import { hashJson } from "../../src/lib/json.ts";
import { Random } from "../../src/lib/random.ts";
import { pairedTest, SIGNIFICANCE } from "../../src/stats/paired.ts";
import { plantError } from "../../src/verifier-scoring/plant.ts";
import type { Runner, ScoredRun } from "./runner.ts";

export interface PlantedError {
  run: ScoredRun;
  earlier: Step[];
  sound: Step;
  wrong: Step;
}

export interface VerifierCheck {
  planted_errors: number;
  accepted_by_live: number;
  accepted_by_candidate: number;
  /** False where the candidate accepts significantly more of them. */
  passed: boolean;
}

/** The steps that a right answer rests on. */
export function soundSteps({ correct, result }: ScoredRun): Step[] {
  return correct && result.stop_reason === "answered" ? result.steps : [];
}

/** One for each sound step that has arithmetic to spoil. */
export function plantedErrors(run: ScoredRun, seed: number): PlantedError[] {
  const steps = soundSteps(run);
  const random = new Random(seed, run.item.problem);
  return steps.flatMap((sound, index) => {
    const planted = plantError({ problem: run.item.problem, steps: [], candidate: sound, sound: true }, random);
    return planted ? [{ run, earlier: steps.slice(0, index), sound, wrong: planted.candidate as Step }] : [];
  });
}

export async function compareVerifiers(
  runner: Runner,
  errors: readonly PlantedError[],
  live: ProgramConfig,
  candidate: ProgramConfig,
): Promise<VerifierCheck> {
  const inputs = errors.map(({ run, earlier, wrong }) => {
    const instance = runner.instanceOf(run.item.problem);
    return withPassages(
      verifierInput(runner.task.show(instance), wrong, earlier),
      verifier,
      runner.task.documentSet?.(instance),
    );
  });
  const distinct = [...new Map(inputs.map((input) => [hashJson(input), input])).values()];
  const accepts = (version: ProgramConfig): Promise<number[]> =>
    Promise.all(
      distinct.map(async (input) => {
        for (const config of verifiersOf(version)) {
          if (!(await runner.ask<Judgement>("planted", ROLES.verifier, config, input))?.accepted) return 0;
        }
        return 1;
      }),
    );
  const [byLive, byCandidate] = [await accepts(live), await accepts(candidate)];
  const { wins, losses, pValue } = pairedTest(byCandidate.map((accepted, index) => [accepted, byLive[index] ?? 0]));
  return {
    planted_errors: distinct.length,
    accepted_by_live: byLive.filter(Boolean).length,
    accepted_by_candidate: byCandidate.filter(Boolean).length,
    // One-sided: only more leniency is a fault.
    passed: wins <= losses || pValue / 2 > SIGNIFICANCE,
  };
}
