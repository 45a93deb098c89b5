import type { RunErrorCode } from "../engine/domain/errors.ts";
import type { Failure } from "../engine/domain/model.ts";

interface Policy {
  /** The failures that share these retries within one call. */
  codes: readonly RunErrorCode[];
  retries: number;
  firstWaitMs: number;
}

const POLICIES: readonly Policy[] = [
  { codes: ["model_unavailable", "model_timeout"], retries: 3, firstWaitMs: 500 },
  { codes: ["model_rate_limited"], retries: 5, firstWaitMs: 1000 },
  { codes: ["parameter_refused"], retries: 10, firstWaitMs: 0 },
  { codes: ["context_exceeded"], retries: 1, firstWaitMs: 0 },
  { codes: ["empty_reply"], retries: 1, firstWaitMs: 0 },
  // The caller interrupted it, and decides at the next attempt whether the run goes on.
  { codes: ["interrupted"], retries: Number.POSITIVE_INFINITY, firstWaitMs: 0 },
];

/** The wait before the next attempt, or null where there is none. Without `askedMs` it doubles, with jitter. */
export function retryInMs(code: RunErrorCode, earlier: readonly Failure[], askedMs: number | null): number | null {
  const policy = POLICIES.find(({ codes }) => codes.includes(code));
  if (!policy) return null;
  const used = earlier.filter((failure) => policy.codes.includes(failure.code)).length;
  if (used >= policy.retries) return null;
  if (policy.firstWaitMs === 0) return 0;
  return askedMs ?? Math.round(policy.firstWaitMs * 2 ** used * (0.5 + Math.random() / 2));
}
