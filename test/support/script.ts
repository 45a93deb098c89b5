import { readPrompt } from "../../evals/simulator/prompt.ts";
import type { EngineEvent } from "../../src/engine/domain/events.ts";
import type { TestModel } from "./engine.ts";

export const VALID = "Reason: It follows.\nVerdict: valid";
export const invalid = (reason: string): string => `Reason: ${reason}\nVerdict: invalid`;
export const proposes = (...lines: string[]): string => `Proposed steps:\n${lines.join("\n") || "None"}`;
export const answers = (answer: string, used: string): string =>
  `Explanation: The steps give it.\nStatus: answered\nAnswer: ${answer}\nUsed steps: ${used}`;
export const misses = (gap: string): string => `Explanation: Not yet.\nStatus: missing\nMissing: ${gap}`;

/** The input fields of a model's request, counted from 0. */
export function inputsOf(model: TestModel, request: number): Record<string, string> {
  return readPrompt(model.requests[request]?.messages ?? []).inputs;
}

/** What became of each candidate, such as `1 c2 accepted by model`, where 1 is the iteration. */
export function decisions(events: readonly EngineEvent[]): string[] {
  return events.flatMap(({ type, data }) => {
    if (type === "step.accepted") return `${data.iteration} ${data.candidate} accepted by ${data.verified_by}`;
    return type === "step.rejected" ? `${data.iteration} ${data.candidate} rejected by ${data.rejected_by}` : [];
  });
}
