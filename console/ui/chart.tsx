import "./chart.css";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useLoad } from "../lib/use-load.ts";
import type { Plot } from "./draw-chart.ts";
import { Loaded } from "./states.tsx";

/** A picture only: put the same figures in a table beside it. The library is fetched with the first chart. */
export function Chart({ label, ...plot }: Plot & { label: string }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const library = useLoad(() => import("./draw-chart.ts"), []);
  useEffect(
    () => (canvas.current ? library.data?.drawChart(canvas.current, plot) : undefined),
    [library.data, JSON.stringify(plot)],
  );
  return (
    <div class="chart">
      <Loaded load={library}>{() => <canvas ref={canvas} role="img" aria-label={label} />}</Loaded>
    </div>
  );
}
