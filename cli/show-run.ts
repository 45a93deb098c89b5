import type { Run, RunEvent } from "../client/index.ts";
import { table } from "./output.ts";

const MEANINGS: Record<string, string> = {
  proved: "checkers alone establish it",
  checked: "a checker passed it, from a model's reading of the problem",
  judged: "a model accepted its steps",
  none: "nothing verified it",
};

const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? "" : "s"}`;

/** A line for each event that a person would want to watch. */
export function showEvent({ type, data }: RunEvent): string | undefined {
  if (type === "run.routed") return `>     ${data.strategy}: ${data.reason}`;
  if (type === "step.accepted") {
    const from = data.depends_on.length > 0 ? `, from ${data.depends_on.join(" ")}` : "";
    return `+ ${data.id}  ${data.claim}  [${data.verified_by}${from}]`;
  }
  if (type === "step.reused") return `= ${data.id}  ${data.claim}  [from ${data.origin?.run_id}]`;
  if (type === "step.rejected") return `-     ${data.claim}  [${data.rejected_by}: ${data.reason}]`;
  if (type === "report.created" && data.gaps.length > 0) return `?     ${data.gaps.join("; ")}`;
  return undefined;
}

function showUsage({ calls, input_tokens, output_tokens, estimated, cost_usd }: Run["usage"]): string {
  const tokens = `${estimated ? "about " : ""}${input_tokens} tokens in, ${output_tokens} out`;
  return `${count(calls, "call")}, ${tokens}${cost_usd === null ? "" : `, $${Number(cost_usd.toPrecision(3))}`}`;
}

export function showRun(run: Run): string {
  const meaning = MEANINGS[run.verification];
  const rows: [string, string | false | null][] = [
    ["Answer", run.answer ?? "(none)"],
    ["Verification", meaning ? `${run.verification}: ${meaning}` : run.verification],
    ["Review", run.needs_review && "needed: it ended below the version's min_verification"],
    ["Rests on", run.answer !== null && run.steps.map(({ id }) => id).join(" ")],
    ["Status", run.stop_reason !== "answered" && `${run.status} (${run.stop_reason})`],
    ["Error", run.error && `${run.error.message} (${run.error.code})`],
    ["Missing", run.gaps.join("; ")],
    ...run.warnings.map((warning): [string, string] => ["Warning", warning]),
    ["Route", run.route && `${run.route.path.join(" > ")} (difficulty ${run.route.difficulty}). ${run.route.reason}`],
    ["Usage", showUsage(run.usage)],
    ["Model", run.models.join(", ")],
    ["Run", `${run.id} in session ${run.session_id}`],
  ];
  return table(rows.flatMap(([label, value]) => (value ? [[label, value]] : [])));
}
