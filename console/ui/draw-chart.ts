import {
  Chart,
  type ChartDataset,
  Legend,
  LinearScale,
  LineElement,
  LogarithmicScale,
  type Plugin,
  PointElement,
  type PointStyle,
  ScatterController,
  Tooltip,
} from "chart.js";

Chart.register(ScatterController, LineElement, PointElement, LinearScale, LogarithmicScale, Legend, Tooltip);

export interface Series {
  label: string;
  /** An `interval` is drawn as a whisker along y. */
  points: { x: number; y: number; interval?: readonly [number, number] }[];
  /** Without it the points stand alone. */
  line?: "straight" | "stepped";
}

export interface Axis {
  title?: string;
  format: (value: number) => string;
  min?: number;
  max?: number;
  log?: boolean;
  /** The only values that get a tick. */
  ticks?: number[];
}

export interface Plot {
  x: Axis;
  y: Axis;
  series: Series[];
}

/** Shapes tell series apart where colours do not. */
const SHAPES: PointStyle[] = ["circle", "rectRot", "triangle", "rect"];
const COLOURS = 8;
const WHISKER_CAP = 5;
const MOST_MARKED_POINTS = 20;

/** Draws it again when the theme changes, until the function that it returns is called. */
export function drawChart(canvas: HTMLCanvasElement, plot: Plot): () => void {
  let chart = create(canvas, plot);
  const redraw = (): void => {
    chart.destroy();
    chart = create(canvas, plot);
  };
  const system = matchMedia("(prefers-color-scheme: dark)");
  const choice = new MutationObserver(redraw);
  system.addEventListener("change", redraw);
  choice.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  return () => {
    system.removeEventListener("change", redraw);
    choice.disconnect();
    chart.destroy();
  };
}

function create(canvas: HTMLCanvasElement, { x, y, series }: Plot): Chart<"scatter"> {
  // A canvas cannot read `light-dark()`, so the page resolves it.
  const colour = (token: string): string => {
    canvas.style.color = `var(--${token})`;
    return getComputedStyle(canvas).color;
  };
  const [text, grid] = [colour("muted"), colour("line")];
  Chart.defaults.font.family = getComputedStyle(canvas).fontFamily;
  const scale = ({ title, format, min, max, log, ticks }: Axis): object => ({
    type: log ? "logarithmic" : "linear",
    min,
    max,
    grace: "8%",
    grid: { color: grid },
    border: { display: false },
    title: { display: Boolean(title), text: title, color: text },
    ticks: {
      color: text,
      maxTicksLimit: 6,
      autoSkip: !ticks,
      autoSkipPadding: 12,
      maxRotation: ticks ? 45 : 0,
      callback: format,
    },
    afterBuildTicks: (built: { ticks: { value: number }[] }) => {
      if (ticks) built.ticks = ticks.map((value) => ({ value }));
      else if (log) built.ticks = built.ticks.filter(({ value }) => /^1\.00e/.test(value.toExponential(2)));
    },
  });
  const datasets = series.map((each, index) => datasetOf(each, index, colour(`series-${index % COLOURS}`)));
  return new Chart<"scatter">(canvas, {
    type: "scatter",
    data: { datasets },
    plugins: [whiskers(series)],
    options: {
      animation: false,
      maintainAspectRatio: false,
      layout: { padding: { top: 10, right: 10 } },
      interaction: { mode: "nearest", intersect: false },
      scales: { x: scale(x), y: scale(y) },
      plugins: {
        legend: {
          display: series.length > 1,
          position: "bottom",
          labels: { color: text, usePointStyle: true, boxHeight: 7, padding: 16 },
        },
        tooltip: {
          displayColors: false,
          callbacks: {
            title: ([first]) => first?.dataset.label,
            label: ({ parsed }) => `${y.format(parsed.y ?? 0)} at ${x.format(parsed.x ?? 0)}`,
          },
        },
      },
    },
  });
}

function datasetOf({ label, points, line }: Series, index: number, colour: string): ChartDataset<"scatter"> {
  const markedLine = points.length <= MOST_MARKED_POINTS;
  return {
    label,
    data: points,
    showLine: line !== undefined,
    stepped: line === "stepped",
    borderColor: colour,
    backgroundColor: colour,
    borderWidth: 2,
    pointStyle: SHAPES[index % SHAPES.length],
    pointRadius: line ? (markedLine ? 3 : 0) : 5,
    pointHoverRadius: 6,
    clip: false,
  };
}

function whiskers(series: Series[]): Plugin<"scatter"> {
  return {
    id: "whiskers",
    beforeDatasetDraw({ ctx, scales: { x, y }, data }, { index }) {
      ctx.strokeStyle = String(data.datasets[index]?.borderColor);
      ctx.lineWidth = 1.5;
      for (const point of series[index]?.points ?? []) {
        if (!point.interval || !x || !y) continue;
        const across = x.getPixelForValue(point.x);
        const [low, high] = [y.getPixelForValue(point.interval[0]), y.getPixelForValue(point.interval[1])];
        const cap = (at: number): string => `M${across - WHISKER_CAP} ${at}h${2 * WHISKER_CAP}`;
        ctx.stroke(new Path2D(`M${across} ${low}V${high}${cap(low)}${cap(high)}`));
      }
    },
  };
}
