import type { Step } from "../../engine/domain/graph.ts";
import type { RunEvent } from "../../service/runs/follow.ts";
import type { Run } from "../../service/runs/schemas.ts";

/** An event as a line of reasoning. It is empty where a reader would learn nothing. */
export function reasoningIn(event: RunEvent): string {
  switch (event.type) {
    case "run.routed":
      return `${event.data.reason}\n`;
    case "solution.proposed":
      return `Solution ${event.data.number}, a ${event.data.kind}, gives ${event.data.answer}\n`;
    case "step.accepted":
    case "step.reused":
      return lineOf(event.data);
    case "step.rejected":
      return `Rejected: ${event.data.claim} (${event.data.reason})\n`;
    case "report.created":
      return event.data.gaps.map((gap) => `Missing: ${gap}\n`).join("");
    case "run.finished":
      return event.data.explanation ?? "";
    default:
      return "";
  }
}

/** For a caller who waited: only the steps that the answer rests on. */
export function reasoningOf({ steps, explanation }: Run): string {
  return steps.map(lineOf).join("") + (explanation ?? "");
}

function lineOf({ id, claim, verified_by }: Step): string {
  return `${id}: ${claim} (verified by ${verified_by})\n`;
}
