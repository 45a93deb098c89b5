import { verificationOf } from "../../domain/evidence.ts";
import type { Outcome } from "../../domain/outcome.ts";
import { VERIFICATIONS } from "../../domain/verification.ts";
import { eitherMatches, type Grader } from "../../grading/same-answer.ts";

export interface Vote {
  /** The index of the outcome that wins. Null where none has an answer. */
  winner: number | null;
  /** The winner is proved, so no number of votes could overturn it. */
  proved: boolean;
  /** The votes for the answer that has most, and for the next. */
  most: number;
  next: number;
}

interface Ballot {
  index: number;
  answer: string;
  strength: number;
}

const PROVED = VERIFICATIONS.indexOf("proved");

/**
 * A proved answer wins; else the one that most outcomes give, and on a tie the earliest. Answers that the task's grader
 * finds equal vote together, and the best verified of them stands for all. Agreement adds nothing to its verification.
 */
export function vote(grader: Grader, outcomes: readonly Outcome[]): Vote {
  const ballots = outcomes.flatMap((each, index): Ballot[] =>
    each.stopReason === "answered" && each.answer !== null
      ? [{ index, answer: each.answer, strength: VERIFICATIONS.indexOf(verificationOf(each)) }]
      : [],
  );
  const groups: [Ballot, ...Ballot[]][] = [];
  for (const ballot of ballots) {
    const group = groups.find(([first]) => eitherMatches(grader, ballot.answer, first.answer));
    if (group) group.push(ballot);
    else groups.push([ballot]);
  }
  const [largest = [], second = []] = groups.toSorted((a, b) => b.length - a.length);
  const proof = ballots.find(({ strength }) => strength === PROVED);
  const winner = proof ?? largest.toSorted((a, b) => b.strength - a.strength)[0];
  return { winner: winner?.index ?? null, proved: proof !== undefined, most: largest.length, next: second.length };
}

/** The fewest further votes, of the `left` that may still be cast, that could decide it. None once it is decided. */
export function votesToDecide({ proved, most, next }: Vote, left: number): number {
  return proved ? 0 : Math.min(left, Math.max(0, Math.floor((next + left - most) / 2) + 1));
}
