import type { Optimization } from "../../../client/index.ts";
import { isJsonObject } from "../../../src/lib/json.ts";

// The server stores reports and scores as any JSON, since anyone's optimizer may write them. What is missing is left out.

export interface Score {
  items: number | null;
  accuracy: number | null;
  tokens: number | null;
}

export interface Stage extends Score {
  name: string;
  found: string | null;
  /** In accuracy, over the stage before. */
  gain: number | null;
  calls: number | null;
}

function at(value: unknown, ...path: string[]): unknown {
  return path.reduce((inner, key) => (isJsonObject(inner) ? inner[key] : undefined), value);
}

export function numberAt(value: unknown, ...path: string[]): number | null {
  const found = at(value, ...path);
  return typeof found === "number" ? found : null;
}

export function textAt(value: unknown, ...path: string[]): string | null {
  const found = at(value, ...path);
  return typeof found === "string" ? found : null;
}

export function scoreOf(score: unknown): Score {
  return {
    items: numberAt(score, "items"),
    accuracy: numberAt(score, "accuracy"),
    tokens: numberAt(score, "per_run", "tokens"),
  };
}

export function stagesOf({ report }: Optimization): Stage[] {
  const stages = at(report, "stages");
  if (!Array.isArray(stages)) return [];
  return stages.map((stage, index) => {
    const score = scoreOf(at(stage, "val"));
    const before = numberAt(stages[index - 1], "val", "accuracy");
    return {
      ...score,
      name: textAt(stage, "stage") ?? "",
      found: textAt(stage, "found"),
      gain: before === null || score.accuracy === null ? null : score.accuracy - before,
      calls: numberAt(stage, "usage", "calls"),
    };
  });
}

export function standingOf({ status, outcome }: Pick<Optimization, "status" | "outcome">): string {
  return outcome ?? (status === "finished" ? "given_up" : status);
}
