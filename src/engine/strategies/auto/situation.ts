import { hasLongTable } from "../pal/whole-table.ts";
import type { Situation } from "./decide.ts";
import { estimateDifficulty, featuresOf } from "./difficulty.ts";
import type { AutoContext } from "./settings.ts";

export function situationOf(context: AutoContext): Situation {
  const { task, instance, config, earlierRuns } = context;
  const needsNoModel = (task.formalism && !task.formalism.needsTranslation(instance)) || task.compose?.(instance, []);
  // Only `cr` sees earlier steps, and nothing in "Now double it" would tell that it needs them.
  const hasEarlierSteps = earlierRuns.some(({ steps }) => steps.length > 0);
  const { numbers, documents } = featuresOf(task, instance);
  return {
    difficulty: estimateDifficulty(task, instance, config.router.weights),
    headStart: needsNoModel ? "checker" : hasEarlierSteps ? "earlier_steps" : hasLongTable(context) ? "table" : null,
    // A program has nothing to work out without numbers, and in `steps` mode its writer is not told of documents.
    secondOpinion: task.suitsPrograms && numbers > 0 && documents === 0 ? "pal" : "cot",
  };
}
