import { withPassages } from "../../src/engine/documents/select.ts";
import type { Demo } from "../../src/engine/domain/version.ts";
import { showDocuments } from "../../src/engine/prompting/show-documents.ts";
import { ROLES } from "../../src/engine/strategies/registry.ts";
import type { ScoredRun } from "../search/runner.ts";
import type { Search } from "../search/search.ts";
import type { Draft } from "./draft.ts";
import { loopDemos } from "./loop-demos.ts";
import { wholeAttemptDemos } from "./whole-attempt-demos.ts";

export interface Harvested extends Pick<Draft, "role" | "kind"> {
  demo: Demo;
  /** The version got its problem wrong at the first try, so it shows what the model does not yet do. */
  wasMissed?: boolean;
}

/** Every later call would pay for a longer one. */
const MAX_DEMO_LENGTH = 3_000;
const DOCUMENT_TOKENS = 400;

/** The demos that one right run of a `train` item gives. */
export function harvest(search: Search, run: ScoredRun): Harvested[] {
  const { runner, job } = search;
  const instance = runner.instanceOf(run.item.problem);
  const problem = runner.task.show(instance);
  const documentSet = runner.task.documentSet?.(instance);
  const source = { dataset: job.dataset, item_id: run.item.id };
  return [...loopDemos(search, run), ...wholeAttemptDemos(runner, run)].flatMap(({ role, kind, input, output }) => {
    const fields = { problem, ...input };
    const { passages } = withPassages(
      { fields },
      ROLES[role],
      documentSet && { ...documentSet, tokens: DOCUMENT_TOKENS },
    );
    const documents = passages && showDocuments(passages, (text) => text);
    const demo = { input: asText({ documents, ...fields }), output, source };
    const isUsable = ROLES[role].faultIn(demo) === null && JSON.stringify(demo).length <= MAX_DEMO_LENGTH;
    return isUsable ? [{ role, kind, demo }] : [];
  });
}

function asText(fields: Draft["input"]): Record<string, string> {
  const texts = Object.entries(fields).map(([name, value = ""]) => [name, [value].flat().join("\n")]);
  return Object.fromEntries(texts.filter(([, text]) => text));
}
