import { Check, Split, X } from "lucide-preact";
import type { VNode } from "preact";
import { humanize } from "../lib/format.ts";
import { Badge } from "../ui/badge.tsx";
import { CodeBlock } from "../ui/code-block.tsx";
import { MathText } from "../ui/math-text.tsx";
import type { Progress, Proposed } from "./progress.ts";

/** `agrees` is known only once the run has an answer. */
function Standing({ solution, agrees }: { solution: Proposed; agrees: boolean | undefined }): VNode | null {
  if (solution.refuted !== undefined)
    return (
      <Badge tone="bad" icon={X}>
        Refuted
      </Badge>
    );
  if (agrees === undefined) return null;
  return (
    <Badge tone={agrees ? "info" : "warning"} icon={agrees ? Check : Split}>
      {agrees ? "Gives the answer" : "Differs"}
    </Badge>
  );
}

/** The whole attempts of a run in `solutions` mode, as they arrive. */
export function Solutions({ progress: { run, solutions } }: { progress: Progress }): VNode | null {
  if (solutions.length === 0) return null;
  return (
    <section class="solutions" aria-label="Solutions">
      {solutions.map((solution, index) => {
        const { kind, answer, text, refuted, saw_answer } = solution;
        return (
          <article key={index} class="step stack tight">
            <div class="row spread small muted">
              <span>
                {index + 1}. {humanize(kind)}
              </span>
              <Standing
                solution={solution}
                agrees={run.answer === null ? undefined : run.evidence.solutions[index]?.agrees}
              />
            </div>
            <strong class="passage">
              <MathText text={answer} />
            </strong>
            {refuted && <p class="reason prose small">{refuted}</p>}
            {saw_answer && <p class="muted small">It was shown this answer, so it confirms nothing.</p>}
            {text && (
              <details>
                <summary class="muted small">{kind === "draft" ? "Its working" : "What the model wrote"}</summary>
                {kind === "chain" || kind === "draft" ? (
                  <p class="passage small">
                    <MathText text={text} />
                  </p>
                ) : (
                  <CodeBlock text={text} />
                )}
              </details>
            )}
          </article>
        );
      })}
    </section>
  );
}
