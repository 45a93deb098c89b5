import type { Run, RunEvent } from "../client/index.ts";
import { DRAFT_MEANINGS } from "../src/engine/domain/draft-meanings.ts";
import { explainEvidence } from "../src/engine/domain/evidence-meanings.ts";
import type { Solution } from "../src/engine/domain/solution.ts";
import { clip, oneLine } from "../src/lib/text.ts";
import { describeReliability } from "../src/service/calibrations/describe.ts";
import { table } from "./output.ts";

const shorten = (answer: string): string => clip(oneLine(answer), 60);
const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? "" : "s"}`;

/** A line for each event that a person would want to watch. */
export function showEvent({ type, data }: RunEvent): string | undefined {
  if (type === "run.routed") return `>     ${data.strategy}: ${data.reason}`;
  if (type === "solution.proposed") {
    return `* ${data.number}   A ${data.kind} gives ${shorten(data.answer)}${data.refuted ? `  [refuted: ${oneLine(data.refuted)}]` : ""}`;
  }
  if (type === "step.accepted") {
    const from = data.depends_on.length > 0 ? `, from ${data.depends_on.join(" ")}` : "";
    return `+ ${data.id}  ${data.claim}  [${data.verified_by}${from}]`;
  }
  if (type === "step.reused") return `= ${data.id}  ${data.claim}  [from ${data.origin?.run_id}]`;
  if (type === "step.rejected") return `-     ${data.claim}  [${data.rejected_by}: ${data.reason}]`;
  if (type === "report.created" && data.gaps.length > 0) return `?     ${data.gaps.join("; ")}`;
  return undefined;
}

export function showSolution({ kind, answer, refuted }: Solution): string {
  return `${kind} ${shorten(answer)}${refuted === undefined ? "" : " (refuted)"}`;
}

function showUsage({ calls, input_tokens, output_tokens, estimated, cost_usd }: Run["usage"]): string {
  const tokens = `${estimated ? "about " : ""}${input_tokens} tokens in, ${output_tokens} out`;
  return `${count(calls, "call")}, ${tokens}${cost_usd === null ? "" : `, $${Number(cost_usd.toPrecision(3))}`}`;
}

function whyReview({ draft, evidence }: Run): string {
  if (draft?.verdict === "unsettled") return "the draft is unsettled";
  if (evidence.class === "no_agreement") return "no two solutions agree";
  return "its evidence is too weak for the version's min_verification or max_risk";
}

export function showRun(run: Run): string {
  const { class: found, solutions } = run.evidence;
  const rows: [string, string | false | null][] = [
    ["Answer", run.answer ?? "(none)"],
    ["Verification", run.verification],
    ["Evidence", `${found}: ${explainEvidence(run)}`],
    ["Solutions", solutions.length > 1 && solutions.map(showSolution).join("; ")],
    [
      "Draft",
      run.draft && `${shorten(run.draft.answer)} is ${run.draft.verdict}. ${DRAFT_MEANINGS[run.draft.verdict]}`,
    ],
    ["Reliability", run.reliability && describeReliability(run.reliability)],
    ["Review", run.needs_review && `needed: ${whyReview(run)}`],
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
