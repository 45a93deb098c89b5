export type Interval = [low: number, high: number];

const Z_95 = 1.959963984540054;

/**
 * Wilson's 95% interval for a proportion. `successes` may be a sum of scores between 0 and 1, such as each item's share
 * of right repeats: those vary no more than coin flips do, so the interval then errs on the wide side.
 */
export function wilsonInterval(successes: number, trials: number): Interval {
  if (!(successes >= 0 && successes <= trials)) throw new RangeError(`${successes} of ${trials} is no proportion.`);
  if (trials === 0) return [0, 1];
  const square = Z_95 ** 2;
  const centre = (successes + square / 2) / (trials + square);
  const half = (Z_95 * Math.sqrt((successes * (trials - successes)) / trials + square / 4)) / (trials + square);
  return [successes === 0 ? 0 : Math.max(0, centre - half), successes === trials ? 1 : Math.min(1, centre + half)];
}
