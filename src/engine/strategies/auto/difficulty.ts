import { wholeProblem } from "../../domain/caller-context.ts";
import { documentsOf, type Instance, type Task } from "../../domain/task.ts";
import { estimateTokens } from "../../domain/tokens.ts";
import type { RouterSettings } from "./settings.ts";

type Weights = RouterSettings["weights"];
export type Features = Record<Exclude<keyof Weights, "bias">, number>;

const NUMBER = /\d+(?:[.,]\d+)*/g;
const NOTATION = /\\[A-Za-z]+|[+*/^_=<>≤≥≠∀∃→↔∧∨¬⊕√∑∫]/g;
/** Words that narrow, combine or quantify, each of which is one more thing to keep in mind. */
const CONDITION =
  /\b(?:if|unless|except|either|neither|not|no|only|each|every|all|exactly|at (?:least|most)|such that|than|must|distinct|smallest|largest|greatest|minimum|maximum|possible|probability|prove|why)\b/gi;

/** What the estimate counts. Each count goes in as ln(1 + count), so that no one of them drowns the rest. */
export function featuresOf(task: Task, instance: Instance): Features {
  const text = wholeProblem({ task, instance });
  const found = (pattern: RegExp): number => Math.log1p(text.match(pattern)?.length ?? 0);
  const documents = documentsOf({ task, instance });
  return {
    length: Math.log1p(estimateTokens(text)),
    numbers: found(NUMBER),
    notation: found(NOTATION),
    conditions: found(CONDITION),
    documents: Math.log1p(documents.reduce((sum, each) => sum + estimateTokens(each.text), 0)),
  };
}

/** With no model call. It lies strictly between 0 and 1, so that thresholds can put every problem in any one band. */
export function estimateDifficulty(task: Task, instance: Instance, weights: Weights): number {
  const estimate = task.difficulty?.(instance) ?? weigh(featuresOf(task, instance), weights);
  return Math.min(0.999, Math.max(0.001, Number(estimate.toFixed(3))));
}

function weigh(features: Features, weights: Weights): number {
  const names = Object.keys(features) as (keyof Features)[];
  return 1 / (1 + Math.exp(-names.reduce((sum, name) => sum + weights[name] * features[name], weights.bias)));
}
