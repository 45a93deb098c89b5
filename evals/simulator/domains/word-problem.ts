import { CHANGES, type ChangeSign } from "../../generators/word-problems.ts";
import { candidatesWanted, linesOf } from "../prompt.ts";
import type { Domain, Player, Report, Turn } from "./domain.ts";

interface Story {
  start: number;
  /** An amount is null where the problem says "some". */
  changes: { sign: ChangeSign; amount: number | null }[];
}

/** The count after a day, as a step states it. Day 0 is the start, which has no step. */
interface Tally {
  id: string;
  day: number;
  count: number;
}

/** A step that was rejected comes back in other words, as it would from a real model. */
const LEADS = ["After", "At the end of", "By the end of", "Following"];
const LEAD = new RegExp(`^(?:${LEADS.join("|")}) `);
const TALLY = /^(?:(\w+): )?[\w ]+ day (\d+) there are .* = (-?\d+)\./;

export const wordProblem: Domain = (turn) => {
  const story = readStory(turn.inputs.problem ?? "");
  return story && playerOf(turn, story);
};

function playerOf(turn: Turn, story: Story): Player {
  const accepted = linesOf(turn.inputs.accepted_steps).flatMap((line) => readTally(line) ?? []);
  const tallies = [{ id: "none", day: 0, count: story.start }, ...accepted];
  // It trusts what was accepted, so a wrong step that got through spoils the answer.
  const latest = tallies.reduce((best, tally) => (tally.day >= best.day ? tally : best));
  return {
    propose: () => workOn(turn, story, latest, candidatesWanted(turn.inputs)).lines,
    judge: () => judge(story, tallies, turn.inputs.candidate_step ?? ""),
    report: () => report(story, latest),
    program: () => program(turn, story),
    solve: () => {
      const { lines, reached } = workOn(turn, story, latest, story.changes.length);
      const reasoning = lines.map((line) => line.replace(/^c\d+: | \|.*/g, "")).join(" ") || "The steps give it.";
      return { reasoning, answer: reached.day === story.changes.length ? String(reached.count) : "It cannot be told." };
    },
    misread: (isChain) => {
      const changes = story.changes.map(({ sign, amount }) => {
        const slip = turn.errs(isChain ? sign : undefined) ? turn.random.int(1, 20) : 0;
        return { sign, amount: amount && amount + slip };
      });
      return playerOf({ ...turn, errs: () => false }, { ...story, changes });
    },
  };
}

function readStory(text: string): Story | null {
  const start = /^\w+ starts with (\d+) /.exec(text)?.[1];
  const days = [...text.matchAll(/On day \d+, \w+ ([^.]+)\./g)].map(([, words = ""]) => words);
  const changes = days.flatMap((words) => {
    const [amount = ""] = /\d+|\bsome\b/.exec(words) ?? [];
    const sign = (Object.keys(CHANGES) as ChangeSign[]).find(
      (key) => CHANGES[key].words === words.replace(amount, "#"),
    );
    return sign ? [{ sign, amount: amount === "some" ? null : Number(amount) }] : [];
  });
  const isWhole = changes.length === days.length && text.endsWith(`after day ${days.length}?`);
  return start && isWhole ? { start: Number(start), changes } : null;
}

function readTally(line: string): Tally | null {
  const [matched, id = "", day, count] = TALLY.exec(line) ?? [];
  return matched ? { id, day: Number(day), count: Number(count) } : null;
}

/** The right step for the day after `from`. Its count is null where the problem leaves the amount out. */
function stepAfter({ changes }: Story, from: Tally, slip = 0): { claim: string; count: number | null } | null {
  const change = changes[from.day];
  if (!change) return null;
  const { sign, amount } = change;
  if (amount === null) return { claim: `The problem gives no amount for day ${from.day + 1}.`, count: null };
  const count = CHANGES[sign].apply(from.count, amount) + slip;
  return { claim: `After day ${from.day + 1} there are ${from.count} ${sign} ${amount} = ${count}.`, count };
}

/** A chain of up to `most` steps, each built on the one before it, right or wrong. */
function workOn(turn: Turn, story: Story, from: Tally, most: number): { lines: string[]; reached: Tally } {
  const lines: string[] = [];
  let reached = from;
  while (lines.length < most) {
    const step = stepAfter(story, reached, turn.errs(story.changes[reached.day]?.sign) ? turn.random.int(1, 20) : 0);
    if (!step) break;
    const id = `c${lines.length + 1}`;
    const wordings = LEADS.map((lead) => step.claim.replace(LEAD, `${lead} `));
    const claim = wordings.find((each) => !turn.inputs.rejected_steps?.includes(each)) ?? step.claim;
    lines.push(`${id}: ${claim} | uses: ${reached.id} | why: it settles day ${reached.day + 1}`);
    if (step.count === null) break;
    reached = { id, day: reached.day + 1, count: step.count };
  }
  return { lines, reached };
}

/** A wrong step takes a wrong amount from the story, since the program makes no slip in the arithmetic. */
function program(turn: Turn, { start, changes }: Story): string {
  const days = changes.map(({ sign, amount }) => {
    const slip = turn.errs() ? turn.random.int(1, 20) : 0;
    const operand = amount === null ? "some" : amount + slip;
    return sign === "/" ? `count = Math.floor(count / ${operand});` : `count ${sign}= ${operand};`;
  });
  return [`let count = ${start};`, ...days, "const answer = count;"].join("\n");
}

function judge(story: Story, tallies: Tally[], candidate: string): ReturnType<Player["judge"]> {
  const used = /\| uses: (\w+)/.exec(candidate)?.[1] ?? "none";
  const from = tallies.find(({ id }) => id === used);
  const right = from && stepAfter(story, from);
  if (!right) return { valid: false, reason: "It does not carry on from an accepted step." };
  return { valid: candidate.replace(LEAD, "").startsWith(right.claim.replace(LEAD, "")), reason: right.claim };
}

function report({ changes }: Story, { id, day, count }: Tally): Report {
  const explanation = `The steps reach day ${day} of ${changes.length}.`;
  const next = changes[day];
  if (!next) return { explanation, status: "answered", answer: String(count), used_steps: id };
  return next.amount === null
    ? { explanation, status: "insufficient", missing: `The amount on day ${day + 1}.` }
    : { explanation, status: "missing", missing: `The count after day ${day + 1}.` };
}
