import type { CaseRuling } from "../service/runs/ruling-schemas.ts";
import { type Interval, wilsonInterval } from "../stats/wilson.ts";

export interface Ruled {
  sound: boolean;
  ruling: CaseRuling["ruling"];
}

export interface Rate {
  count: number;
  of: number;
  /** Null where `of` is 0. */
  rate: number | null;
  interval: Interval;
}

export interface VerifierScore {
  cases: number;
  /** Of the wrong steps that got a verdict. */
  false_accepts: Rate;
  /** Of the sound steps that got a verdict. */
  false_rejects: Rate;
  unreadable: number;
  errors: number;
  summary: string;
}

/** A rate is called high, or low, only where its whole interval is on that side of this. */
const TOLERATED = 0.2;

export function scoreVerifier(ruled: readonly Ruled[]): VerifierScore {
  const count = (ruling: Ruled["ruling"], sound?: boolean): number =>
    ruled.filter((each) => each.ruling === ruling && each.sound === (sound ?? each.sound)).length;
  const figures = {
    cases: ruled.length,
    false_accepts: rateOf(count("accepted", false), count("rejected", false)),
    false_rejects: rateOf(count("rejected", true), count("accepted", true)),
    unreadable: count("unreadable"),
    errors: count("error"),
  };
  return { ...figures, summary: summarize(figures) };
}

function rateOf(mistaken: number, right: number): Rate {
  const of = mistaken + right;
  return { count: mistaken, of, rate: of === 0 ? null : mistaken / of, interval: wilsonInterval(mistaken, of) };
}

function summarize(figures: Omit<VerifierScore, "summary">): string {
  const { false_accepts: accepts, false_rejects: rejects, cases, unreadable, errors } = figures;
  if (accepts.of + rejects.of === 0) return "The Verifier gave no verdict, so there is nothing to score.";
  const counts =
    `The Verifier accepted ${accepts.count} of ${accepts.of} wrong steps ` +
    `and rejected ${rejects.count} of ${rejects.of} sound ones`;
  const missing = unreadable + errors;
  const leftOut = missing === 0 ? "" : ` That leaves out ${missing} of ${cases} cases, which got no verdict.`;
  return `${counts}: ${conclusion(accepts, rejects)}.${leftOut}`;
}

function conclusion(accepts: Rate, rejects: Rate): string {
  const [lenient, strict] = [accepts, rejects].map(({ interval: [low] }) => low > TOLERATED);
  if (lenient && strict) return "it errs too often both ways to be trusted";
  if (lenient) return "it lets too many errors through to be trusted";
  if (strict) return "it refuses too many sound steps, which wastes iterations";
  const tolerated = `${TOLERATED * 100}%`;
  return [accepts, rejects].every(({ interval: [, high] }) => high < TOLERATED)
    ? `it errs less than ${tolerated} of the time either way`
    : `these cases cannot tell whether it errs less than ${tolerated} of the time either way`;
}
