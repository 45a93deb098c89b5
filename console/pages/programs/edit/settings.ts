import type { Version } from "../../../../client/index.ts";
import { EFFORTS } from "../../../../src/engine/domain/model.ts";
import { VERIFICATIONS } from "../../../../src/engine/domain/verification.ts";

/** How a value is typed. A list holds the values that can be picked. */
export type Kind = "number" | "text" | "prose" | "flag" | "json" | "javascript" | readonly string[];

export interface Setting {
  /** Within a version's `config`, such as `cr.mode`. */
  path: string;
  label: string;
  kind: Kind;
  hint?: string;
}

type Row = [key: string, label: string, kind: Kind, hint?: string];

function under(prefix: string, rows: Row[]): Setting[] {
  return rows.map(([key, label, kind, hint]) => ({ path: prefix + key, label, kind, hint }));
}

export const WHOLE: Setting = {
  path: "",
  label: "Configuration",
  kind: "json",
  hint: "Every setting at once. One that is removed goes back to its default.",
};

export const CHECK: Setting = {
  path: "task.check",
  label: "Own check",
  kind: "javascript",
  hint: "Return nothing or true to pass an answer. Return false or a reason to refuse it, and the model is told why.",
};

export const GRADER = under("task.grader.", [
  [
    "rubric",
    "Rubric",
    "prose",
    "What a right answer must do. Without one, answers are compared with the expected ones.",
  ],
  ["model", "Model", "text"],
]);

export function roleSettings(role: string): Setting[] {
  return under(`roles.${role}.`, [
    ["instruction", "Instruction", "prose"],
    ["model", "Model", "text"],
    ["temperature", "Temperature", "number"],
    ["max_tokens", "Most tokens a reply", "number"],
    ["effort", "Effort", ["", ...EFFORTS]],
    ["format", "Format", ["plain", "fields"]],
    ["demos", "Demos", "json", "Worked examples, each with the role's input and output fields as text."],
  ]);
}

/** By the title of their card. A version shows those that its task has. */
export const GROUPS: Record<string, Setting[]> = {
  Strategy: under("", [
    ["strategy", "Strategy", ["auto", "cr", "cot", "cot-sc", "pal", "direct"], "For runs that name none"],
    ["min_verification", "Label to aim for", VERIFICATIONS, "A run below it needs review"],
  ]),
  Task: under("task.", [
    ["lookahead", "Lookahead", ["exact", "model", "none"], "Who decides whether the target is still in reach"],
    ["documents", "Documents", "json", 'A list of {"id": …, "text": …}, for runs that bring none of their own.'],
    ["document_tokens", "Tokens of documents a prompt", "number"],
    ["answer_schema", "Answer schema", "json", "A JSON Schema that every answer must fit."],
    [
      "graded_fields",
      "Graded fields",
      "json",
      "A list of the answer's fields that are compared with the expected one.",
    ],
  ]),
  "Limits of one run": under("", [
    ["limits.max_calls", "Most calls", "number"],
    ["limits.max_tokens", "Most tokens", "number"],
    ["limits.max_cost_usd", "Most dollars", "number"],
    ["limits.max_seconds", "Most seconds", "number"],
    ["limits.max_iterations", "Most iterations", "number"],
    ["call_timeout_seconds", "Seconds for one call", "number"],
  ]),
  "Checked reasoning (cr)": under("cr.", [
    ["mode", "Mode", ["solutions", "steps"]],
    ["max_solutions", "Most solutions", "number", "In solutions mode"],
    ["on_dispute", "On a dispute", ["blind", "build", "verify"], "In solutions mode"],
    ["candidates", "Steps a reply", "number", "In steps mode"],
    ["stuck_after", "Stuck after", "number", "Iterations in steps mode"],
    ["check_last_step", "Check the last step", "flag", "In steps mode"],
    ["rejections_shown", "Rejections shown", "number"],
    ["context_tokens", "Tokens of steps", "number", "In one prompt"],
    ["branches", "Branches", "number"],
    ["hint_rounds", "Hint rounds", "number"],
    ["verifiers", "Verifiers", "json", 'A list of {"model": …, "instruction": …} that must all accept a step.'],
  ]),
  "Voting (cot-sc)": under("cot_sc.", [
    ["samples", "Most samples", "number"],
    ["temperature", "Temperature", "number"],
  ]),
  "Routing (auto)": under("router.", [
    ["easy_below", "Easy below", "number", "A difficulty from 0 to 1"],
    ["hard_above", "Hard above", "number", "In steps mode"],
    ["max_iterations.easy", "Iterations if easy", "number"],
    ["max_iterations.medium", "Iterations if medium", "number"],
    ["max_iterations.hard", "Iterations if hard", "number"],
    ["weights", "Weights", "json", "What each count adds to the difficulty."],
  ]),
};

/** The fields that a demo of each role must have. */
const DEMO_FIELDS: Record<keyof Version["config"]["roles"], [input: string[], output: string[]]> = {
  cot: [["problem"], ["reasoning", "answer"]],
  pal: [["problem"], ["program"]],
  translator: [["problem"], ["translation"]],
  direct: [["problem"], ["answer"]],
  proposer: [["problem", "assignment"], ["proposed_steps"]],
  verifier: [
    ["problem", "candidate_step"],
    ["reason", "verdict"],
  ],
  reporter: [["problem"], ["explanation", "status"]],
};
export type RoleName = keyof typeof DEMO_FIELDS;

export function blankDemo(role: RoleName): Record<"input" | "output", Record<string, string>> {
  const blank = (names: string[]): Record<string, string> => Object.fromEntries(names.map((name) => [name, ""]));
  const [input, output] = DEMO_FIELDS[role];
  return { input: blank(input), output: blank(output) };
}
