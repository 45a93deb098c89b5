import type { VNode } from "preact";
import { route } from "../../client/http.ts";
import { href } from "../lib/router.ts";
import { CodeBlock } from "../ui/code-block.tsx";
import { MathText } from "../ui/math-text.tsx";
import { VerdictBadge } from "./labels.tsx";
import type { Entry } from "./progress.ts";

export function StepDetail({ entry, supports }: { entry: Entry; supports: boolean }): VNode {
  const { step, rejection } = entry;
  const { claim, rationale, depends_on, formal, citations } = step ?? rejection;
  return (
    <article class={`step stack tight ${supports ? "supports" : ""}`}>
      <div class="row small muted">
        {step && <code>{step.id}</code>}
        <VerdictBadge entry={entry} />
        {depends_on.length > 0 && <span>from {depends_on.join(", ")}</span>}
        {step?.origin && <a href={href(route`/runs/${step.origin.run_id}`)}>From an earlier run</a>}
        {supports && <strong class="supporting">The answer rests on this</strong>}
      </div>
      <MathText text={claim} />
      {rejection && <p class="reason prose">{rejection.reason}</p>}
      {rationale && (
        <p class="muted small">
          <MathText text={rationale} />
        </p>
      )}
      {formal && formal.source !== claim && <CodeBlock text={formal.source} />}
      {citations.map(({ document_id, quote }, index) => (
        <p key={index} class="muted small">
          <q>{quote}</q> <code>{document_id}</code>
        </p>
      ))}
    </article>
  );
}
