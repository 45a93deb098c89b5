import type { Calibration } from "../../client/index.ts";

const [WIDTH, HEIGHT] = [51, 11];

/** Risk against the share of runs passed, in characters. The table beside it has the exact figures. */
export function plotRisk({ cuts, cut: chosen, max_risk }: Calibration): string {
  const highest = Math.max(max_risk ?? 0, ...cuts.map(({ certified_risk }) => certified_risk));
  const top = Math.ceil(highest * 20) / 20;
  const rowOf = (risk: number): number => Math.round((1 - risk / top) * (HEIGHT - 1));
  const limitRow = max_risk === null ? null : rowOf(max_risk);
  const grid = Array.from({ length: HEIGHT }, (_, row) => Array<string>(WIDTH).fill(row === limitRow ? "-" : " "));
  const mark = (share: number, risk: number, symbol: string): void => {
    grid[rowOf(risk)]?.splice(Math.round(share * (WIDTH - 1)), 1, symbol);
  };
  for (const { share, risk } of cuts) mark(share, risk, ".");
  for (const { share, certified_risk } of cuts) mark(share, certified_risk, "o");
  if (chosen) mark(chosen.share, chosen.certified_risk, "X");

  const labelOf = (row: number): string =>
    row % 5 === 0 ? `${Number((100 * top * (1 - row / (HEIGHT - 1))).toFixed(1))}%` : "";
  const legend = ["o certified risk", ". measured risk", max_risk !== null && "- max_risk", chosen && "X chosen cut"];
  return [
    "  risk",
    ...grid.map((cells, row) => `${labelOf(row).padStart(6)} |${cells.join("")}`.trimEnd()),
    `       +${"-".repeat(WIDTH)}`,
    `        ${"0%".padEnd(24)}${"50%".padEnd(23)}100% of runs passed`,
    `        ${legend.filter(Boolean).join("   ")}`,
  ].join("\n");
}
