/**
 * The chance of at most `k` successes in `n` trials of chance `p`. Terms are taken relative to the likeliest count and
 * then normalized, so no factorial or power is formed and nothing overflows.
 */
export function binomialCdf(k: number, n: number, p: number): number {
  if (!Number.isInteger(n) || n < 0) throw new RangeError(`The number of trials must be a count, not ${n}.`);
  if (!(p >= 0 && p <= 1)) throw new RangeError(`A chance lies between 0 and 1, and ${p} does not.`);
  const mode = Math.min(n, Math.floor((n + 1) * p));
  const odds = p / (1 - p);
  let [within, beyond] = [0, 0];
  const add = (count: number, term: number): void => {
    if (count <= k) within += term;
    else beyond += term;
  };
  add(mode, 1);
  for (let count = mode, term = 1; count > 0 && term > 0; count--) {
    term *= count / (n - count + 1) / odds;
    add(count - 1, term);
  }
  for (let count = mode, term = 1; count < n && term > 0; count++) {
    term *= ((n - count) / (count + 1)) * odds;
    add(count + 1, term);
  }
  return within / (within + beyond);
}
