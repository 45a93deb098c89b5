import { RotateCw } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Evaluation } from "../../../client/index.ts";
import { runsOwed } from "../../../src/service/evaluations/describe.ts";
import { plural } from "../../lib/format.ts";
import { api } from "../../lib/key.ts";
import { optionalNumber } from "../../lib/optional.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";

const LIMITS = { max_calls: "Most calls", max_tokens: "Most tokens", max_cost_usd: "Most dollars" } as const;
type Limit = keyof typeof LIMITS;

/** Offers to make the runs that an ended evaluation lacks, if there are any. */
export function Retry({ evaluation, onStarted }: { evaluation: Evaluation; onStarted: () => void }): VNode | null {
  const [open, setOpen] = useState(false);
  const [typed, setTyped] = useState<Partial<Record<Limit, string>>>({});
  const owed = runsOwed(evaluation);
  if (owed === 0) return null;
  const limits = (Object.keys(LIMITS) as Limit[]).filter((limit) => evaluation.budget[limit] !== undefined);
  const start = (): Promise<void> => {
    const budget = Object.fromEntries(limits.map((limit) => [limit, optionalNumber(typed[limit] ?? "")]));
    return api().evaluations.retry(evaluation.id, { budget }).then(onStarted);
  };
  return (
    <div class="row">
      <Button icon={RotateCw} onClick={() => setOpen(true)}>
        Retry {plural(owed, "run")}
      </Button>
      {open && (
        <Dialog
          title={`Retry ${plural(owed, "run")}?`}
          confirm="Retry"
          onConfirm={start}
          onClose={() => setOpen(false)}
        >
          <p>These runs were left out or never reached. The other results stay, and are not paid for again.</p>
          {limits.map((limit) => (
            <TextField
              key={limit}
              type="number"
              label={LIMITS[limit]}
              param={limit}
              hint="It includes what is spent so far."
              placeholder={String(evaluation.budget[limit])}
              value={typed[limit] ?? ""}
              onChange={(text) => setTyped({ ...typed, [limit]: text })}
            />
          ))}
        </Dialog>
      )}
    </div>
  );
}
