import "./solutions.css";
import { Check, CheckCheck, Split, X } from "lucide-preact";
import type { VNode } from "preact";
import { humanize } from "../lib/format.ts";
import { Badge } from "../ui/badge.tsx";
import { CodeBlock } from "../ui/code-block.tsx";
import { MathText } from "../ui/math-text.tsx";
import { type Compared, compare, type Line } from "./compare.ts";
import { VerdictBadge } from "./labels.tsx";
import type { Progress } from "./progress.ts";

const LIST = new Intl.ListFormat("en-GB");

function named(numbers: number[]): string {
  return `${numbers.length === 1 ? "solution" : "solutions"} ${LIST.format(numbers.map(String))}`;
}

function Standing({ solution, agrees }: Compared): VNode | null {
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

function WorkedStep({ claim, entry, sharedWith, partsFrom }: Line): VNode {
  const isShared = sharedWith.length > 0;
  const parts = partsFrom.length > 0;
  const tone = entry?.rejection ? "tone-bad" : parts ? "tone-warning" : isShared ? "tone-info" : undefined;
  return (
    <li class={tone}>
      <MathText text={claim} />
      <div class="row">
        {isShared ? (
          <Badge tone="info" icon={CheckCheck}>
            Agrees with {named(sharedWith)}
          </Badge>
        ) : (
          entry && <VerdictBadge entry={entry} />
        )}
        {parts && (
          <Badge tone="warning" icon={Split}>
            Parts from {named(partsFrom)} here
          </Badge>
        )}
      </div>
    </li>
  );
}

function Working({ solution: { kind, text }, lines }: Compared): VNode | null {
  if (lines.length > 0)
    return (
      <ol class="working small">
        {lines.map((line, place) => (
          <WorkedStep key={place} {...line} />
        ))}
      </ol>
    );
  if (!text) return null;
  if (kind === "program" || kind === "translation") return <CodeBlock text={text} />;
  return (
    <p class="passage small">
      <MathText text={text} />
    </p>
  );
}

/** The whole attempts of a run in `solutions` mode, side by side as they arrive. */
export function Solutions({ progress }: { progress: Progress }): VNode | null {
  if (progress.solutions.length === 0) return null;
  return (
    <section class="stack tight" aria-label="Solutions">
      <h2>Solutions</h2>
      <div class="solutions">
        {compare(progress).map((compared) => {
          const { kind, answer, refuted, saw_answer } = compared.solution;
          return (
            <article key={compared.number} class="step stack tight">
              <div class="row spread small muted">
                <span>
                  {compared.number}. {humanize(kind)}
                </span>
                <Standing {...compared} />
              </div>
              <strong class="passage">
                <MathText text={answer} />
              </strong>
              <Working {...compared} />
              {refuted && <p class="reason prose small">{refuted}</p>}
              {saw_answer && <p class="muted small">It was shown this answer, so it confirms nothing.</p>}
            </article>
          );
        })}
      </div>
    </section>
  );
}
