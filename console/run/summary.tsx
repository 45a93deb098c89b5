import { Download, Square } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import type { Run } from "../../client/index.ts";
import { download } from "../lib/download.ts";
import { asText, formatCost, formatCount, formatDuration } from "../lib/format.ts";
import { api } from "../lib/key.ts";
import { useAction } from "../lib/use-action.ts";
import { StatusBadge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Card, Facts } from "../ui/page.tsx";
import { ErrorNotice } from "../ui/states.tsx";
import { Answer } from "./answer.tsx";
import { ProblemView } from "./problem-view.tsx";

function factsOf(run: Run): Record<string, ComponentChildren> {
  const { usage, finished_at } = run;
  const known = {
    Status: <StatusBadge status={run.status} />,
    Program: `${run.program} v${run.version}`,
    [run.route ? "Route" : "Strategy"]: run.route?.path.join(" → ") ?? run.strategy,
    User: run.user,
  };
  if (finished_at === null) return known;
  const about = usage.estimated ? "about " : "";
  return {
    ...known,
    Model: run.models.join(", ") || null,
    Calls: formatCount(usage.calls),
    Tokens: about + formatCount(usage.input_tokens + usage.output_tokens),
    Cost: usage.cost_usd === null ? "No prices set" : about + formatCost(usage.cost_usd),
    Time: formatDuration(Date.parse(finished_at) - Date.parse(run.created_at)),
  };
}

export function Summary({ run }: { run: Run }): VNode {
  const cancel = useAction(() => api().runs.cancel(run.id));
  const save = useAction(async () => download(`${run.id}.receipt.json`, asText(await api().runs.receipt(run.id), 2)));
  const action =
    run.status === "running" ? (
      <Button icon={Square} busy={cancel.busy} onClick={cancel.run}>
        Cancel
      </Button>
    ) : (
      <Button icon={Download} busy={save.busy} onClick={save.run}>
        Receipt
      </Button>
    );
  const { route } = run;
  return (
    <Card title="Result" actions={action}>
      <ErrorNotice error={cancel.error ?? save.error} />
      <ProblemView run={run} />
      <div class="stack" aria-live="polite">
        <Answer run={run} />
      </div>
      <footer class="stack tight ruled">
        <Facts facts={factsOf(run)} />
        {route && (
          <p class="muted small">
            Difficulty {route.difficulty.toFixed(2)} of 1. {route.reason}
          </p>
        )}
      </footer>
    </Card>
  );
}
