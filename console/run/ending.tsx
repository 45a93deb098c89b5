import type { VNode } from "preact";
import type { Run } from "../../client/index.ts";
import { humanize } from "../lib/format.ts";
import { MathText } from "../ui/math-text.tsx";
import { Notice } from "../ui/states.tsx";

const limit = (name: string): string => `It reached its limit, ${name}. Raise that in a new version, or ask for less.`;

/** Every reason is listed, so that a new one cannot be described as another. */
const ENDINGS: Record<NonNullable<Run["stop_reason"]>, string | null> = {
  answered: null,
  error: null,
  insufficient_information: "The problem does not give enough to decide. Add what is missing and ask again.",
  refuted: "A check refuted its answer, so none is given. Try a stronger model, or see whether the check is right.",
  stuck: "It stopped making progress. Reword the problem, or try a stronger model.",
  cancelled: "It was cancelled. The steps accepted so far are kept.",
  max_iterations: limit("max_iterations"),
  max_calls: limit("max_calls"),
  max_tokens: limit("max_tokens"),
  max_seconds: limit("max_seconds"),
  max_cost_usd: limit("max_cost_usd"),
  max_session_steps: "Its session has no room for more steps. Ask again in the Playground, which starts a new one.",
  max_sandbox_steps: "Its JavaScript programs did as much work as one run may. Ask for less.",
};

/** Why a run ended without a full answer, and what it lacked. */
export function Ending({ run: { stop_reason, error, gaps } }: { run: Run }): VNode {
  const ending = stop_reason && ENDINGS[stop_reason];
  return (
    <>
      {error && (
        <Notice tone="bad" title={`The run failed: ${humanize(error.code).toLowerCase()}`}>
          {error.message}
        </Notice>
      )}
      {ending && <Notice>{ending}</Notice>}
      {gaps.length > 0 && (
        <Notice title={stop_reason === "refuted" ? "Why it was refuted" : "What is missing"}>
          <ul>
            {gaps.map((gap, index) => (
              <li key={index}>
                <MathText text={gap} />
              </li>
            ))}
          </ul>
        </Notice>
      )}
    </>
  );
}
