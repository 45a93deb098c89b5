import type { Run, RunEvent } from "../../client/index.ts";
import type { Rejection, Step } from "../../src/engine/core/graph.ts";

/** A step that was accepted, or a candidate that was rejected. */
export type Entry =
  { key: string; step: Step; rejection?: never } | { key: string; rejection: Rejection; step?: never };

/** A run, and what its events have told so far. */
export interface Progress {
  run: Run;
  entries: Entry[];
}

function withSteps(entries: Entry[], steps: Step[]): Entry[] {
  const known = new Set(entries.map(({ key }) => key));
  return [...entries, ...steps.filter(({ id }) => !known.has(id)).map((step) => ({ key: step.id, step }))];
}

export function advance({ run, entries }: Progress, event: RunEvent): Progress {
  switch (event.type) {
    case "step.accepted":
    case "step.reused":
      return { run, entries: withSteps(entries, [event.data]) };
    case "step.rejected":
      return { run, entries: [...entries, { key: `rejected-${event.id}`, rejection: event.data }] };
    case "run.routed":
      return { run: run.status === "running" ? { ...run, route: event.data } : run, entries };
    case "run.finished":
      // A run that was read after it ended may have feedback, which its last event does not.
      return { run: run.status === "running" ? event.data : run, entries: withSteps(entries, event.data.steps) };
    default:
      return { run, entries };
  }
}

/** The steps that the answer rests on. A run without one lists every accepted step instead. */
export function supportOf(run: Run): Step[] {
  return run.answer === null ? [] : run.steps;
}
