/** Spearman's rank correlation. Tied values share the mean of their ranks. NaN where one side never varies. */
export function spearman(pairs: readonly (readonly [number, number])[]): number {
  const xs = centredRanks(pairs.map(([x]) => x));
  const ys = centredRanks(pairs.map(([, y]) => y));
  const dot = (a: number[], b: number[]): number => a.reduce((sum, each, index) => sum + each * (b[index] ?? 0), 0);
  return dot(xs, ys) / Math.sqrt(dot(xs, xs) * dot(ys, ys));
}

function centredRanks(values: readonly number[]): number[] {
  const sorted = values.toSorted((a, b) => a - b);
  return values.map((value) => (sorted.indexOf(value) + sorted.lastIndexOf(value) - (values.length - 1)) / 2);
}
