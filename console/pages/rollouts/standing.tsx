import type { VNode } from "preact";
import type { Rollout, RolloutSummary } from "../../../client/index.ts";
import { humanize } from "../../lib/format.ts";
import { Notice } from "../../ui/states.tsx";

export function standingOf({ status, replaced_by }: RolloutSummary): Rollout["status"] | "replaced" {
  return replaced_by === null ? status : "replaced";
}

/** What is to come of a rollout, or what came of it. */
export function Standing({ rollout }: { rollout: Rollout }): VNode {
  const { status, version, replaced_by, forecast, decisions } = rollout;
  const reason = decisions.at(-1)?.reason;
  if (forecast) {
    const hasTime = forecast.seconds_to_verdict !== null;
    return (
      <Notice tone={hasTime ? "info" : "warning"} title={hasTime ? "Time to a verdict" : "No verdict in sight"}>
        {forecast.message}
      </Notice>
    );
  }
  if (replaced_by !== null) {
    return (
      <Notice title="Promoted, and later replaced">
        {reason} Version {replaced_by} is live now, in place of version {version}.
      </Notice>
    );
  }
  return (
    <Notice tone={status === "promoted" ? "good" : "warning"} title={humanize(status)}>
      {reason}
    </Notice>
  );
}
