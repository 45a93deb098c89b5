import { oneLine } from "../../src/lib/text.ts";
import { type CaseRuling, MAX_CASES } from "../../src/service/runs/ruling-schemas.ts";
import { type Rate, type Ruled, scoreVerifier, type VerifierScore } from "../../src/verifier-scoring/score.ts";
import { table } from "../output.ts";
import type { Source, Subject } from "./sources.ts";

/** The score of all the cases together, and of each source. */
export interface VerifierReport extends VerifierScore {
  program: string;
  version: number;
  models: string[];
  sources: (VerifierScore & { name: string })[];
  /** Of the rulings alone. */
  usage: Omit<CaseRuling["usage"], "estimated">;
  warnings: string[];
}

export async function reportOn(
  subject: Subject,
  sources: Source[],
  onProgress: (done: number) => void,
): Promise<VerifierReport> {
  const { client, program } = subject;
  const { version } = subject.version;
  const ruled: (Ruled & CaseRuling & { source: Source })[] = [];
  const models = new Set<string>();
  const warnings = new Set<string>();
  for (const source of sources) {
    for (let start = 0; start < source.cases.length; start += MAX_CASES) {
      const batch = source.cases.slice(start, start + MAX_CASES);
      const cases = batch.map(({ problem, steps, candidate }) => ({ problem, steps, candidate }));
      const reply = await client.programs.rulings(program.name, version, { cases });
      ruled.push(...reply.rulings.map((ruling, index) => ({ ...ruling, source, sound: batch[index]?.sound === true })));
      for (const model of reply.models) models.add(model);
      for (const warning of reply.warnings) warnings.add(warning);
      onProgress(ruled.length);
    }
  }
  const faults = new Map(ruled.flatMap(({ error_code: code, reason }) => (code ? [[code, `${code}: ${reason}`]] : [])));
  return {
    program: program.name,
    version,
    models: [...models],
    ...scoreVerifier(ruled),
    sources: sources.map((source) => ({
      name: source.name,
      ...scoreVerifier(ruled.filter((each) => each.source === source)),
    })),
    usage: totalUsage(ruled.map(({ usage }) => usage)),
    warnings: [...warnings, ...faults.values()],
  };
}

function totalUsage(usages: CaseRuling["usage"][]): VerifierReport["usage"] {
  const sum = (field: keyof VerifierReport["usage"]): number =>
    usages.reduce((total, usage) => total + (usage[field] ?? 0), 0);
  const priced = usages.some(({ cost_usd }) => cost_usd !== null);
  return {
    calls: sum("calls"),
    input_tokens: sum("input_tokens"),
    output_tokens: sum("output_tokens"),
    cost_usd: priced ? Number(sum("cost_usd").toFixed(10)) : null,
  };
}

function showRate({ count, of, rate, interval: [low, high] }: Rate): string {
  const percent = (share: number): string => (share * 100).toFixed(1);
  return rate === null ? "-" : `${count}/${of}  ${percent(rate)}% (${percent(low)} to ${percent(high)})`;
}

export function showReport(report: VerifierReport): string {
  const { program, version, models, sources, usage, warnings, summary } = report;
  const rows = (sources.length > 1 ? [...sources, { ...report, name: "all" }] : sources).map((score) => [
    score.name,
    showRate(score.false_accepts),
    showRate(score.false_rejects),
    score.unreadable,
    score.errors,
  ]);
  const cost = usage.cost_usd === null ? "" : `, $${usage.cost_usd.toFixed(4)}`;
  return [
    `The Verifier of ${program}, version ${version}, on ${models.join(", ") || "no model"}`,
    "",
    table([["steps", "false accepts (95% interval)", "false rejects (95% interval)", "unreadable", "errors"], ...rows]),
    "",
    `${usage.calls} calls, ${usage.input_tokens + usage.output_tokens} tokens${cost}`,
    ...warnings.map((warning) => `Warning: ${oneLine(warning)}`),
    summary,
  ].join("\n");
}
