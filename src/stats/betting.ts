// A sequential test of two arms by betting, after Waudby-Smith and Ramdas (arXiv 2010.09686). With equal arms, evidence
// ever reaches 1/α with a chance of at most α, however often it is looked at and however the arms drift together.

const STAKES = [0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.7];

export interface BettingTest {
  count: number;
  totalLoss: number;
  /** For each stake, the logarithm of the wealth from betting that the canary is worse. */
  worse: number[];
  /** The same, from betting that it is less than the margin worse. */
  withinMargin: number[];
}

export interface Draw {
  canary: boolean;
  /** The chance that this unit had of the canary: above 0 and below 1. */
  share: number;
  /** From 0 to 1. */
  loss: number;
}

export const NEW_TEST: BettingTest = {
  count: 0,
  totalLoss: 0,
  worse: STAKES.map(() => 0),
  withinMargin: STAKES.map(() => 0),
};

export function expectedLoss({ count, totalLoss }: BettingTest): number {
  return (totalLoss + 0.5) / (count + 1);
}

/** `margin` may depend on earlier draws only. Null sits out the bet on it. */
export function bet(test: BettingTest, { canary, share: p, loss }: Draw, margin: number | null): BettingTest {
  const m = expectedLoss(test);
  const x = (Number(canary) - p) * (loss - m);
  const z = x / Math.max((1 - p) * m, p * (1 - m));
  const y = margin === null ? 0 : (p * (1 - p) * margin - x) / mostToLose(p, m);
  return {
    count: test.count + 1,
    totalLoss: test.totalLoss + loss,
    worse: settle(test.worse, z),
    withinMargin: settle(test.withinMargin, y),
  };
}

/** The mean wealth, capped so that it stays a number in JSON. */
export function evidenceOf(logWealths: readonly number[]): number {
  return logWealths.reduce((sum, logWealth) => sum + Math.exp(Math.min(logWealth, 100)), 0) / logWealths.length;
}

/** About how much one draw adds to the best stake's `withinMargin`, with equal arms and losses of 0 or 1. */
export function expectedGrowth(p: number, meanLoss: number, margin: number): number {
  const scale = mostToLose(p, meanLoss);
  const mean = (p * (1 - p) * margin) / scale;
  const square = mean ** 2 + (p * (1 - p) * meanLoss * (1 - meanLoss)) / scale ** 2;
  return Math.max(0, ...STAKES.map((stake) => stake * mean - (stake ** 2 * square) / 2));
}

function mostToLose(p: number, m: number): number {
  return Math.max((1 - p) * (1 - m), p * m);
}

function settle(logWealths: readonly number[], gain: number): number[] {
  return STAKES.map((stake, index) => (logWealths[index] ?? 0) + Math.log1p(stake * gain));
}
