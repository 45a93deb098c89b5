import "./graph.css";
import { Flag, ZoomIn, ZoomOut } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Run } from "../../client/index.ts";
import { Button } from "../ui/button.tsx";
import { MathText } from "../ui/math-text.tsx";
import { VerdictBadge } from "./labels.tsx";
import { ANSWER, layOut, NODE } from "./layout.ts";
import { type Entry, nameOf, supportOf } from "./progress.ts";
import { StepDetail } from "./step-detail.tsx";

const ZOOM = { least: 0.2, most: 1, factor: 1.5 };
const MOVES: Record<string, number> = {
  ArrowLeft: -1,
  ArrowUp: -1,
  ArrowRight: 1,
  ArrowDown: 1,
  Home: -Infinity,
  End: Infinity,
};

function Node({ entry }: { entry: Entry }): VNode {
  const { step, rejection } = entry;
  return (
    <>
      <span class="row spread">
        <VerdictBadge entry={entry} />
        <code class="muted">{nameOf(entry)}</code>
      </span>
      <span class="claim">
        <MathText text={(step ?? rejection).claim} />
      </span>
      {rejection && <span class="reason">{rejection.reason}</span>}
    </>
  );
}

export function Graph({ run, entries }: { run: Run; entries: Entry[] }): VNode {
  const support = supportOf(run);
  const { width, height, corners, edges } = useMemo(() => layOut(entries, support), [entries, support.length]);
  const supporting = new Set([ANSWER, ...support.map(({ id }) => id)]);
  const [zoom, setZoom] = useState(ZOOM.most);
  const [chosen, choose] = useState<string>();
  const selected = entries.find(({ key }) => key === chosen);
  const viewport = useRef<HTMLFieldSetElement>(null);
  const detail = useRef<HTMLElement>(null);

  // Until the user picks a step, the view follows a run's newest one, and then goes to where its answer starts.
  const followed = selected?.key ?? support[0]?.id ?? entries.at(-1)?.key;
  useLayoutEffect(() => {
    const corner = corners.get(followed ?? "");
    const view = viewport.current;
    if (!corner || !view) return;
    const centre = { x: (corner.x + NODE.width / 2) * zoom, y: (corner.y + NODE.height / 2) * zoom };
    view.scrollTo(centre.x - view.clientWidth / 2, centre.y - view.clientHeight / 2);
  }, [followed, zoom]);

  function move(event: KeyboardEvent, from: number): void {
    const by = MOVES[event.key];
    if (by === undefined) return;
    event.preventDefault();
    viewport.current?.querySelectorAll("button")[Math.max(0, Math.min(entries.length - 1, from + by))]?.focus();
  }
  function follow(key: string): void {
    choose(key);
    // The link that has the focus is about to go.
    detail.current?.querySelector("article")?.focus({ preventScroll: true });
  }
  const placed = (key: string): Record<string, string> => {
    const { x = 0, y = 0 } = corners.get(key) ?? {};
    return { left: `${x}px`, top: `${y}px`, width: `${NODE.width}px`, height: `${NODE.height}px` };
  };
  const kindOf = (key: string): string => (supporting.has(key) ? "supports" : "");

  return (
    <>
      <div class="graph">
        <fieldset ref={viewport} aria-label="The graph of steps">
          <div class="canvas" style={{ width: `${width}px`, height: `${height}px`, zoom }}>
            <svg width={width} height={height} aria-hidden="true">
              {edges.map(({ from, to, path }) => (
                <path key={`${from} ${to}`} d={path} class={kindOf(to)} />
              ))}
            </svg>
            {entries.map((entry, index) => (
              <button
                key={entry.key}
                type="button"
                class={`node ${entry.rejection ? "rejected" : kindOf(entry.key)}`}
                style={placed(entry.key)}
                aria-pressed={entry === selected}
                tabIndex={entry === (selected ?? entries[0]) ? 0 : -1}
                onFocus={({ currentTarget }) => currentTarget.matches(":focus-visible") && choose(entry.key)}
                onClick={() => choose(entry.key)}
                onKeyDown={(event) => move(event, index)}
              >
                <Node entry={entry} />
              </button>
            ))}
            {support.length > 0 && (
              <div class="node final" style={placed(ANSWER)}>
                <span class="row">
                  <Flag /> Answer
                </span>
                <span class="claim">
                  <MathText text={run.answer ?? ""} />
                </span>
              </div>
            )}
          </div>
        </fieldset>
        <div class="row spread legend">
          <span class="muted small">
            {support.length > 0 && "The answer rests on the tinted steps. "}Choose a step to read all of it.
          </span>
          <span class="zoom">
            <Button
              variant="quiet"
              icon={ZoomOut}
              label="Zoom out"
              onClick={() => setZoom(Math.max(ZOOM.least, zoom / ZOOM.factor))}
            />
            <Button
              variant="quiet"
              icon={ZoomIn}
              label="Zoom in"
              onClick={() => setZoom(Math.min(ZOOM.most, zoom * ZOOM.factor))}
            />
          </span>
        </div>
      </div>
      <section ref={detail} aria-label="The chosen step" aria-live="polite" class="chosen">
        {selected && (
          <StepDetail entry={selected} entries={entries} supports={supporting.has(selected.key)} onFollow={follow} />
        )}
      </section>
    </>
  );
}
