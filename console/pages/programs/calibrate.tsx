import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Calibration, EvaluationSummary, Version } from "../../../client/index.ts";
import { FieldError } from "../../lib/form-words.ts";
import { formatTime, plural } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { href } from "../../lib/router.ts";
import { useLoad } from "../../lib/use-load.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { Select, TextField } from "../../ui/field.tsx";
import { Loaded } from "../../ui/states.tsx";

interface Props {
  version: Version;
  earlier: Calibration | null;
  onDone: () => void;
  onClose: () => void;
}

async function evaluationsOf({ program, version, config }: Version): Promise<EvaluationSummary[]> {
  return (await api().evaluations.list()).filter(
    ({ status, arms }) =>
      status !== "running" &&
      arms.some((arm) => arm.program === program && arm.version === version && arm.strategy === config.strategy),
  );
}

export function Calibrate({ version, earlier, onDone, onClose }: Props): VNode {
  const load = useLoad(() => evaluationsOf(version), []);
  const [chosen, choose] = useState<string>();
  const [percent, setPercent] = useState(earlier?.max_risk ? String(Number(`${earlier.max_risk}e2`)) : "");
  const evaluation_id = chosen ?? load.data?.[0]?.id;
  async function calibrate(): Promise<void> {
    const max_risk = percent.trim() === "" ? null : Number(`${percent}e-2`);
    if (!evaluation_id) throw new Error("Evaluate this version first.");
    if (max_risk !== null && !(max_risk > 0 && max_risk < 1))
      throw new FieldError("max_risk", "Give a risk above 0% and below 100%.");
    await api().programs.calibrate(version.program, version.version, { evaluation_id, max_risk });
    onDone();
  }
  const start = href("/evaluations/new", { program: version.program, version: String(version.version) });
  return (
    <Dialog title={`Calibrate version ${version.version}`} confirm="Calibrate" onConfirm={calibrate} onClose={onClose}>
      <Loaded load={load}>
        {(evaluations) =>
          evaluation_id === undefined ? (
            <p>
              A calibration is made from an evaluation of this version with its own strategy, {version.config.strategy}.{" "}
              <a href={start}>Start one.</a>
            </p>
          ) : (
            <>
              <Select
                label="Evaluation"
                param="evaluation_id"
                options={evaluations.map(({ id, dataset, item_count, created_at }) => ({
                  value: id,
                  label: `${dataset}, ${plural(item_count, "item")}, ${formatTime(created_at)}`,
                }))}
                value={evaluation_id}
                onChange={choose}
              />
              <TextField
                type="number"
                label="Allowed risk, in percent"
                param="max_risk"
                scale={0.01}
                hint="The most that may be wrong among the runs that pass. Leave it empty to measure only."
                value={percent}
                onChange={setPercent}
              />
            </>
          )
        }
      </Loaded>
    </Dialog>
  );
}
