import { table } from "../../../cli/output.ts";
import { percent } from "../../../src/service/evaluations/conclusion.ts";
import { labelOf } from "./arms.ts";
import type { Exchange } from "./recorded-model.ts";
import type { ArmReport, Report } from "./report.ts";

const HEADER = ["ARM", "N", "ACCURACY", "95% INTERVAL", "WRONG", "ERRORS", "CALLS", "TOKENS", "STATES", "AGAINST COT"];

export function showReport(report: Report): string {
  const { experiment, split, items, model, simulated, engine_revision, arms, stopped, paper, failures = [] } = report;
  const heading = `${experiment}: ${items} ${split} items, on ${model}, at engine revision ${engine_revision}`;
  const notes = [
    "Calls, tokens and states visited are means for an item. An error counts against accuracy.",
    ...arms.map(noteOnMatch),
    ...arms.map(noteOnVerified),
    ...arms.map(noteOnEvidence),
    arms.some(({ lookahead }) => lookahead === "exact") &&
      "Under an exact lookahead a search rejects the dead ends: judge those arms against random (exact).",
    split === "train" && "These are the items for tuning. Report the test split.",
    simulated && "Simulated: these figures say nothing of a language model.",
    simulated && arms.some(({ name }) => name === "tot") && "The simulator cannot read tot's prompts, so tot scores 0.",
    paper,
    stopped && `Stopped early. ${stopped} The same command goes on from here.`,
  ];
  const lines = [heading, "", table([HEADER, ...arms.map(rowOf)]), "", ...notes.filter(Boolean)];
  return [...failures.map(showFailure), lines.join("\n")].join("\n\n");
}

function rowOf(arm: ArmReport): (string | number)[] {
  const { n, accuracy, interval, wrong, errors, per_item, vs_cot } = arm;
  const scores = [percent(accuracy), interval.map(percent).join(" to "), wrong, errors];
  const costs = [per_item.calls.toFixed(1), per_item.tokens.toFixed(0), per_item.states_visited.toFixed(1)];
  const against = vs_cot ? `won ${vs_cot.wins}, lost ${vs_cot.losses}, p = ${vs_cot.p_value.toPrecision(2)}` : "";
  return [labelOf(arm), n, ...scores, ...costs, against];
}

function noteOnMatch(arm: ArmReport): string | null {
  return arm.tokens_vs_cr === null
    ? null
    : `${labelOf(arm)} spent ${arm.tokens_vs_cr.toFixed(2)} times the tokens of cr.`;
}

function noteOnVerified(arm: ArmReport): string | null {
  const levels = arm.verified.map(({ verification, n, correct }) => `${correct} of ${n} ${verification}`);
  return levels.length > 0 ? `Right under ${labelOf(arm)}: ${levels.join(", ")}.` : null;
}

function noteOnEvidence(arm: ArmReport): string | null {
  const classes = arm.evidence.map(({ class: name, n, correct }) => `${correct} of ${n} ${name}`);
  return classes.length > 2 ? `By evidence under ${labelOf(arm)}: ${classes.join(", ")}.` : null;
}

function showFailure(failure: NonNullable<Report["failures"]>[number]): string {
  const { arm, item, grade, reason, answer, transcript, rejections } = failure;
  const asText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));
  return [
    `=== ${arm}, item ${item.number}: ${grade}. ${reason}`,
    `Problem: ${asText(item.problem)}`,
    ...(item.expected === null ? [] : [`Expected: ${asText(item.expected)}`]),
    `Answer: ${answer ?? "none"}`,
    ...transcript.map(showExchange),
    ...rejections.map((rejection) => `Rejected: ${rejection}`),
  ].join("\n");
}

/** Instructions and demos are the same in every call, so they are left to --json. */
function showExchange({ messages, result }: Exchange, index: number): string {
  const query = messages.at(-1)?.content.split("REAL USER QUERY:").at(-1)?.trim();
  const response =
    "reply" in result
      ? `--- reply${result.reply.truncated ? ", cut off" : ""}\n${result.reply.text}`
      : `--- failed\n${result.failure.message}`;
  return `--- call ${index + 1}\n${query}\n${response}`;
}
