import type { Situation } from "./decide.ts";
import { estimateDifficulty, featuresOf } from "./difficulty.ts";
import type { AutoContext } from "./settings.ts";

export function situationOf({ task, instance, config, earlierRuns }: AutoContext): Situation {
  const needsNoModel = (task.formalism && !task.formalism.needsTranslation(instance)) || task.compose?.(instance, []);
  // Only `cr` sees earlier steps, and nothing in "Now double it" would tell that it needs them.
  const hasEarlierSteps = earlierRuns.some(({ steps }) => steps.length > 0);
  const { numbers, documents } = featuresOf(task, instance);
  return {
    difficulty: estimateDifficulty(task, instance, config.router.weights),
    headStart: needsNoModel ? "checker" : hasEarlierSteps ? "earlier_steps" : null,
    // A program has nothing to work out without numbers, and cannot read documents.
    secondOpinion: task.suitsPrograms && numbers > 0 && documents === 0 ? "pal" : "cot",
  };
}
