import type { EvidenceClass } from "../../src/engine/domain/evidence.ts";
import { type Played, withRecorded } from "./recorded.ts";

interface Tally {
  n: number;
  right: number;
}

export interface Replayed {
  model: string;
  n: number;
  first_chain_right: number;
  cr_right: number;
  /** Of `cr` against its own first chain. */
  wins: number;
  losses: number;
  mean_calls: number;
  checked: Tally;
  evidence: Partial<Record<EvidenceClass, Tally>>;
}

/** Runs `cot` and `cr` on recorded replies. `count` takes only the first few rows of each model. */
export function benchReplay(count = Number.POSITIVE_INFINITY): Promise<Replayed[]> {
  return withRecorded(async (model, rows, play) => {
    const runs: Run[] = [];
    for (const row of rows.slice(0, count)) {
      runs.push({ isChainRight: (await play(row, "cot")).isRight, ...(await play(row, "cr")) });
    }
    return summarize(model, runs);
  });
}

type Run = Played & { isChainRight: boolean };

function summarize(model: string, runs: readonly Run[]): Replayed {
  const count = (holds: (run: Run) => boolean): number => runs.filter(holds).length;
  const tally = (some: readonly Run[]): Tally => ({ n: some.length, right: some.filter((run) => run.isRight).length });
  const classes = [...Map.groupBy(runs, ({ evidence }) => evidence.class)];
  return {
    model,
    n: runs.length,
    first_chain_right: count((run) => run.isChainRight),
    cr_right: count((run) => run.isRight),
    wins: count((run) => run.isRight && !run.isChainRight),
    losses: count((run) => !run.isRight && run.isChainRight),
    mean_calls: runs.reduce((sum, { usage }) => sum + usage.calls, 0) / runs.length,
    checked: tally(runs.filter(({ verification }) => verification === "checked")),
    evidence: Object.fromEntries(classes.map(([name, some]) => [name, tally(some)])),
  };
}
