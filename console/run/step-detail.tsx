import type { ComponentChildren, VNode } from "preact";
import { route } from "../../client/http.ts";
import { href } from "../lib/router.ts";
import { CodeBlock } from "../ui/code-block.tsx";
import { MathText } from "../ui/math-text.tsx";
import { VerdictBadge } from "./labels.tsx";
import { citedBy, type Entry, nameOf } from "./progress.ts";

interface StepDetailProps {
  entry: Entry;
  /** Those that it may link to. */
  entries: Entry[];
  supports: boolean;
  onFollow: (key: string) => void;
}

export function StepDetail({ entry, entries, supports, onFollow }: StepDetailProps): VNode {
  const { step, rejection } = entry;
  const { claim, rationale, depends_on, formal, citations } = step ?? rejection;
  function link(id: string): ComponentChildren {
    const cited = citedBy(entry, id, entries);
    if (!cited) return id;
    return (
      <button type="button" class="step-link" onClick={() => onFollow(cited.key)}>
        {nameOf(cited)}
      </button>
    );
  }
  // Elsewhere in a reason, a word such as `c2` may be a variable or a square of a chessboard.
  const isLink = (word: string): boolean => depends_on.includes(word) || rejection?.reason === `It repeats ${word}.`;
  return (
    <article class={`step stack tight ${supports ? "supports" : ""}`} data-step={entry.key} tabIndex={-1}>
      <div class="row small muted">
        <code>{nameOf(entry)}</code>
        <VerdictBadge entry={entry} />
        {depends_on.length > 0 && <span>from {depends_on.map((id, index) => [index > 0 && ", ", link(id)])}</span>}
        {step?.origin && <a href={href(route`/runs/${step.origin.run_id}`)}>From an earlier run</a>}
        {supports && <strong class="supporting">The answer rests on this</strong>}
      </div>
      <MathText text={claim} />
      {rejection && (
        <p class="reason prose">
          {rejection.reason.split(/\b([cs]\d+)\b/).map((part) => (isLink(part) ? link(part) : part))}
        </p>
      )}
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
