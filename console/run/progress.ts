import type { Run, RunEvent } from "../../client/index.ts";
import type { Rejection, Step } from "../../src/engine/domain/graph.ts";

/** A step that was accepted, or a candidate that was rejected. */
export type Entry =
  { key: string; step: Step; rejection?: never } | { key: string; rejection: Rejection; step?: never };

export type Proposed = Extract<RunEvent, { type: "solution.proposed" }>["data"];

/** A run, and what its events have told so far. */
export interface Progress {
  run: Run;
  entries: Entry[];
  solutions: Proposed[];
}

function withSteps(entries: Entry[], steps: Step[]): Entry[] {
  const known = new Set(entries.map(({ key }) => key));
  return [...entries, ...steps.filter(({ id }) => !known.has(id)).map((step) => ({ key: step.id, step }))];
}

export function advance(progress: Progress, event: RunEvent): Progress {
  const { run, entries, solutions } = progress;
  switch (event.type) {
    case "solution.proposed":
      return { ...progress, solutions: [...solutions, event.data] };
    case "step.accepted":
    case "step.reused":
      return { ...progress, entries: withSteps(entries, [event.data]) };
    case "step.rejected":
      return { ...progress, entries: [...entries, { key: `rejected-${event.id}`, rejection: event.data }] };
    case "run.routed":
      return run.status === "running" ? { ...progress, run: { ...run, route: event.data } } : progress;
    case "run.finished":
      // A run that was read after it ended may have feedback, which its last event does not.
      return {
        solutions,
        run: run.status === "running" ? event.data : run,
        entries: withSteps(entries, event.data.steps),
      };
    default:
      return progress;
  }
}

/** The steps that the answer rests on. A run without one lists every accepted step instead. */
export function supportOf(run: Run): Step[] {
  return run.answer === null ? [] : run.steps;
}
