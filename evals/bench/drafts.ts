import { TASKS } from "../../src/engine/tasks/index.ts";
import { withRecorded } from "./recorded.ts";

type Verdicts = Record<"confirmed" | "contradicted" | "unsettled", number>;

export interface CheckedDrafts {
  model: string;
  right: Verdicts;
  wrong: Verdicts;
  /** Of the wrong drafts that were contradicted, those for which Cairn's own answer was right. */
  corrected: number;
  mean_calls: number;
  one_call: number;
}

/** Gives each recorded first chain to Cairn as a draft. `count` takes only the first few rows of each model. */
export function benchDrafts(count = Number.POSITIVE_INFINITY): Promise<CheckedDrafts[]> {
  return withRecorded(async (model, recorded, play) => {
    const none = (): Verdicts => ({ confirmed: 0, contradicted: 0, unsettled: 0 });
    const found = { model, right: none(), wrong: none(), corrected: 0, mean_calls: 0, one_call: 0 };
    const rows = recorded.filter(({ chains }) => chains[0]).slice(0, count);
    for (const row of rows) {
      const { draft, usage, isRight } = await play(row, "draft");
      if (!draft) throw new Error(`Row ${row.row} has no verdict on its draft.`);
      const wasRight = TASKS.math.grade(draft.answer, row.gold).verdict === "valid";
      found[wasRight ? "right" : "wrong"][draft.verdict]++;
      if (!wasRight && draft.verdict === "contradicted" && isRight) found.corrected++;
      if (usage.calls === 1) found.one_call++;
      found.mean_calls += usage.calls / rows.length;
    }
    return found;
  });
}
