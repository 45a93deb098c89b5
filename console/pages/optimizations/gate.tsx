import type { VNode } from "preact";
import type { Optimization } from "../../../client/index.ts";
import { href } from "../../lib/router.ts";
import { EmptyState, Notice } from "../../ui/states.tsx";
import { evaluationPath } from "../evaluations/links.ts";
import { Report } from "../evaluations/report.tsx";
import { numberAt } from "./records.ts";

export function GateReport({ optimization: { gate, status, evidence } }: { optimization: Optimization }): VNode {
  if (!gate) {
    return status === "finished" ? (
      <EmptyState title="Nothing reached the gate">
        The test split was not used, and the live version stays. More items or a larger budget may find a gain.
      </EmptyState>
    ) : (
      <EmptyState title="Not at the gate yet">
        Last of all, the winner is compared once with the live version, on the test split.
      </EmptyState>
    );
  }
  const planted = (name: string): number | null => numberAt(evidence, "verifier", name);
  return (
    <>
      <p>
        Version {gate.version} against version {gate.live_version}, on the test split, which the search never saw.{" "}
        <a href={href(evaluationPath(gate.evaluation_id))}>Open the evaluation</a>
      </p>
      {gate.test_uses > 1 && (
        <Notice tone="warning">
          This test split has served {gate.test_uses} gates, and each makes a lucky pass likelier.
        </Notice>
      )}
      {Boolean(planted("planted_errors")) && (
        <Notice>
          Of {planted("planted_errors")} planted errors, the live Verifier accepted {planted("accepted_by_live")} and
          the new one {planted("accepted_by_candidate")}.
        </Notice>
      )}
      <Report id={gate.evaluation_id} concludes={false} />
    </>
  );
}
