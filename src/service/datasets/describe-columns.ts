import type { UsedColumns } from "./schemas.ts";

/** What an import understood, as the command and the console say it. */
export function describeColumns({ problem, expected, split }: UsedColumns): string {
  const sources = [
    `The problems came from ${problem.map((name) => `"${name}"`).join(" and ")}`,
    expected !== null && `the expected answers from "${expected}"`,
    split !== null && `the splits from "${split}"`,
  ];
  return `${sources.filter(Boolean).join(", ")}.`;
}
