import type { Run, RunEvent } from "../../client/index.ts";
import type { CandidateMark } from "../../src/engine/domain/events.ts";
import type { Rejection, Step } from "../../src/engine/domain/graph.ts";

/** A step that was accepted, or a candidate that was rejected. `mark` says where in this run it was offered. */
export type Entry = { key: string; mark?: CandidateMark } & (
  | { step: Step; rejection?: never }
  | { rejection: Rejection; step?: never }
);

export type Proposed = Extract<RunEvent, { type: "solution.proposed" }>["data"];

/** A run, and what its events have told so far. */
export interface Progress {
  run: Run;
  entries: Entry[];
  solutions: Proposed[];
}

function withSteps(entries: Entry[], steps: Step[], mark?: CandidateMark): Entry[] {
  const known = new Set(entries.map(({ key }) => key));
  return [...entries, ...steps.filter(({ id }) => !known.has(id)).map((step) => ({ key: step.id, step, mark }))];
}

export function advance(progress: Progress, event: RunEvent): Progress {
  const { run, entries, solutions } = progress;
  switch (event.type) {
    case "solution.proposed":
      return { ...progress, solutions: [...solutions, event.data] };
    case "step.accepted":
      return { ...progress, entries: withSteps(entries, [event.data], event.data) };
    case "step.reused":
      return { ...progress, entries: withSteps(entries, [event.data]) };
    case "step.rejected":
      return {
        ...progress,
        entries: [...entries, { key: `rejected-${event.id}`, rejection: event.data, mark: event.data }],
      };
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

/** A candidate's name, such as `c2`, is its own only within one reply of one loop. */
export function keyOf({ round, branch, iteration, candidate }: CandidateMark): string {
  return [round, branch, iteration, candidate].join("/");
}

/** A rejected candidate never got a step's id, so it keeps the name that its reply gave it. */
export function nameOf({ step, mark }: Entry): string | undefined {
  return step?.id ?? mark?.candidate;
}

/** What `entry` means by an id. A model wrote those of a rejected candidate, so they may name nothing. */
export function citedBy(entry: Entry, id: string, entries: Entry[]): Entry | undefined {
  const sibling = entry.mark && keyOf({ ...entry.mark, candidate: id });
  const isCited = ({ step, mark }: Entry): boolean =>
    step?.id === id || (mark?.candidate === id && keyOf(mark) === sibling);
  return entries.find((other) => other !== entry && isCited(other));
}

/** The steps that the answer rests on. A run without one lists every accepted step instead. */
export function supportOf(run: Run): Step[] {
  return run.answer === null ? [] : run.steps;
}
