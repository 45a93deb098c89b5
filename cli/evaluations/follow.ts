import type { CairnClient, Evaluation, EvaluationSummary } from "../../client/index.ts";
import { progressBar } from "./progress-bar.ts";

export const EVALUATION_EXIT = { running: 2, completed: 0, incomplete: 2, failed: 3, cancelled: 130 };

export function announcementOf({ id, done, total, item_count, retries }: EvaluationSummary): string {
  if (retries > 0) return `Started ${id} again: ${total - done} of its ${total} runs.`;
  return `Started ${id}: ${total} runs on ${item_count} items.`;
}

/** An evaluation goes on without its client, so Ctrl-C has to cancel it. A second Ctrl-C ends the command at once. */
export function follow({ evaluations }: CairnClient, started: EvaluationSummary): Promise<Evaluation> {
  process.once("SIGINT", () => {
    evaluations.cancel(started.id).catch((error: Error) => console.error(`It was not cancelled. ${error.message}`));
  });
  console.error(announcementOf(started));
  return evaluations.wait(started.id, progressBar());
}
