import { readPrompt } from "../../evals/simulator/prompt.ts";
import type { AttemptResult, Model } from "../../src/engine/domain/model.ts";
import { newProgramConfig } from "../../src/engine/new-program.ts";
import type { TaskName } from "../../src/engine/tasks/index.ts";
import type { JsonObject } from "../../src/lib/json.ts";
import { mergePatch } from "../../src/lib/merge-patch.ts";
import { scriptedModel, type TestModel, testModel } from "./engine.ts";

export const PEARS = "A crate holds 6 boxes of 12 pears. 15 pears are bruised. How many are good?";

/** A chain that takes `bruised` pears from the 72, with true arithmetic. */
export const chain = (bruised = 15): string =>
  `The crate holds 6 * 12 = 72 pears.\nSo 72 - ${bruised} = ${72 - bruised} are good.\n\nAnswer: ${72 - bruised}`;
export const js = (source: string): string => `\`\`\`js\n${source}\n\`\`\``;
export const program = (bruised = 15): string => js(`const pears = 6 * 12;\nconst answer = pears - ${bruised};`);

/** A new program's version, with a patch. */
export function newVersion(patch: JsonObject = {}, task: TaskName = "general"): object {
  return mergePatch(newProgramConfig(task), patch) as object;
}

type Script = readonly (string | AttemptResult)[];

/** Gives each role its own replies in turn. `formal` are the programs or the translations. */
export function modelWith(
  scripts: Partial<Record<"chains" | "formal" | "verdicts", Script>>,
  traits: Partial<Model> = {},
): TestModel {
  const [chains, formal, verdicts] = [scripts.chains, scripts.formal, scripts.verdicts].map((script) =>
    scriptedModel(script ?? []),
  );
  return testModel((request, options) => {
    const { outputs } = readPrompt(request.messages);
    const role = outputs.includes("verdict") ? verdicts : outputs.includes("reasoning") ? chains : formal;
    return (role as Model).attempt(request, options);
  }, traits);
}
