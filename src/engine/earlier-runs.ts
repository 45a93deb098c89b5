import { hashJson } from "../lib/json.ts";
import { clip } from "../lib/text.ts";
import type { ProgramConfig } from "./config.ts";
import { type CallerWords, CONTEXT_LEAD, surroundingText } from "./domain/caller-context.ts";
import type { Step } from "./domain/graph.ts";
import type { Sandbox } from "./domain/sandbox.ts";
import type { Task } from "./domain/task.ts";
import type { EarlierRun } from "./strategies/context.ts";
import { verifiersOf } from "./strategies/cr/settings.ts";
import { TASKS, type TaskName } from "./tasks/index.ts";

const MAX_PROBLEM_LENGTH = 2_000;

interface Asked extends CallerWords {
  task: TaskName;
  problem: unknown;
  config: ProgramConfig;
}

/** A run that came before in the session, with every step that it accepted. */
export interface PastRun extends Asked {
  id: string;
  steps: Step[];
}

export function readEarlierRuns(past: readonly PastRun[], now: Asked, sandbox: Sandbox): EarlierRun[] {
  if (past.length === 0) return [];
  const terms = termsOf(now);
  return past.map((run) => {
    const task: Task = TASKS[run.task];
    // A deploy may have changed what the task reads.
    const { success, data: problem } = task.problem.safeParse(run.problem);
    const shown = success ? task.show({ problem, settings: run.config.task, sandbox }) : JSON.stringify(run.problem);
    // The context comes last, where the cut falls. The instructions stay out, since the Verifier reads this.
    const text = run.context ? `${shown}\n${CONTEXT_LEAD}${run.context}` : shown;
    const isSame = success && termsOf(run) === terms;
    return { id: run.id, problem: clip(text, MAX_PROBLEM_LENGTH), isSame, steps: run.steps };
  });
}

/** All that a step's acceptance rests on. The settings can hold documents, and another Verifier might have refused it. */
function termsOf({ task, problem, config, ...words }: Asked): string {
  return hashJson([task, TASKS[task].problem.parse(problem), surroundingText(words), config.task, verifiersOf(config)]);
}
