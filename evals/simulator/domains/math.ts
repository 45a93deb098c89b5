import { CHANGES, type ChangeSign } from "../../generators/word-problems.ts";
import { candidatesWanted, linesOf } from "../prompt.ts";
import type { Domain, Player, Report, Turn } from "./domain.ts";

/** A problem as a row of moves. Each turns the number reached so far into a claim that ends in the next one. */
interface Plan {
  start: number;
  moves: ((from: number, slip: number) => { claim: string; value: number })[];
  /** The problem's operation that each move applies or undoes. */
  signs: (ChangeSign | undefined)[];
  /** The operations that turn `start` into the answer. */
  operations: { sign: ChangeSign; amount: number }[];
}

/** Where a chain of steps has got to. */
interface Place {
  id: string;
  done: number;
  value: number;
}

const PROBLEM = /^(?:Compute \(*(\d+)|Solve for x: \(*x)((?: [-+*/] \d+\)?)+)(?: = (\d+))?\.$/;
const INVERSE: Record<ChangeSign, ChangeSign> = { "+": "-", "-": "+", "*": "/", "/": "*" };
/** A step that was rejected comes back in other words, as it would from a real model. */
const LEADS = ["The problem gives", "We are told that", "We start from"];
const LEAD = new RegExp(`^(?:${LEADS.join("|")}) `);

export const math: Domain = (turn) => {
  const plan = readPlan(turn.inputs.problem ?? "");
  return plan && playerOf(turn, plan);
};

function playerOf(turn: Turn, plan: Plan): Player {
  const places = placesOf(plan, linesOf(turn.inputs.accepted_steps));
  const latest = places.reduce((best, place) => (place.done >= best.done ? place : best));
  return {
    propose: () => workOn(turn, plan, latest, candidatesWanted(turn.inputs)).lines,
    judge: () => {
      const [claim = "", used = "none"] = (turn.inputs.candidate_step ?? "").split(" | uses: ");
      const from = places.find(({ id }) => id === used);
      const right = from && plan.moves[from.done]?.(from.value, 0).claim;
      if (!right) return { valid: false, reason: "It does not carry on from an accepted step." };
      return { valid: claim.replace(LEAD, "") === right.replace(LEAD, ""), reason: right };
    },
    report: () => report(plan, latest),
    solve: () => {
      const { lines, reached } = workOn(turn, plan, latest, plan.moves.length);
      const reasoning = lines.map((line) => line.replace(/^c\d+: | \|.*/g, "")).join("; ") || "The steps give it.";
      return { reasoning, answer: String(reached.value) };
    },
    misread: (isChain) => {
      const text = (turn.inputs.problem ?? "").replace(/(?<=([-+*/]) )\d+/g, (amount, sign: ChangeSign) =>
        String(Number(amount) + (turn.errs(isChain ? sign : undefined) ? turn.random.int(1, 20) : 0)),
      );
      const misread = readPlan(text) ?? plan;
      return { solve: playerOf({ ...turn, errs: () => false }, misread).solve, program: () => programFor(misread) };
    },
  };
}

function programFor({ start, operations }: Plan): string {
  const lines = operations.map(({ sign, amount }) => `answer = Math.floor(answer ${sign} ${amount});`);
  return [`let answer = ${start};`, ...lines].join("\n");
}

function readPlan(text: string): Plan | null {
  const [, first, rest, total] = PROBLEM.exec(text) ?? [];
  if (!rest || (first === undefined) === (total === undefined)) return null;
  const operations = [...rest.matchAll(/([-+*/]) (\d+)/g)].map(([, sign, amount]) => ({
    sign: sign as ChangeSign,
    amount: Number(amount),
  }));
  const signs = operations.map(({ sign }) => sign);
  if (first) {
    const moves: Plan["moves"] = operations.map(({ sign, amount }) => (from, slip) => {
      const value = CHANGES[sign].apply(from, amount) + slip;
      return { claim: `${from} ${sign} ${amount} = ${value}`, value };
    });
    return { start: Number(first), moves, signs, operations };
  }
  const side = (count: number): string =>
    operations
      .slice(0, count)
      .reduce((inner, { sign, amount }, index) => `${index === 0 ? inner : `(${inner})`} ${sign} ${amount}`, "x");
  const undoings: Plan["moves"] = operations.map(({ sign, amount }, index) => (from, slip) => {
    const value = CHANGES[INVERSE[sign]].apply(from, amount) + slip;
    return { claim: `${side(index)} = ${value}`, value };
  });
  const restate: Plan["moves"][number] = (from, slip) => ({
    claim: `${LEADS[0]} ${side(operations.length)} = ${from + slip}`,
    value: from + slip,
  });
  return {
    start: Number(total),
    moves: [restate, ...undoings.toReversed()],
    signs: [undefined, ...signs.toReversed()],
    operations: operations.toReversed().map(({ sign, amount }) => ({ sign: INVERSE[sign], amount })),
  };
}

/** It trusts what was accepted, so a wrong step that got through spoils the answer. */
function placesOf({ start }: Plan, accepted: string[]): Place[] {
  const places: Place[] = [{ id: "none", done: 0, value: start }];
  for (const line of accepted) {
    const [, id, value, used = "none"] = /^(\w+): .* = (-?\d+)(?: \| uses: (\w+))?/.exec(line) ?? [];
    const from = places.find((place) => place.id === used);
    if (id && from) places.push({ id, done: from.done + 1, value: Number(value) });
  }
  return places;
}

/** A chain of up to `most` steps, each built on the one before it, right or wrong. */
function workOn(turn: Turn, { moves, signs }: Plan, from: Place, most: number): { lines: string[]; reached: Place } {
  const lines: string[] = [];
  let reached = from;
  for (const move of moves.slice(from.done, from.done + most)) {
    const { claim, value } = move(reached.value, turn.errs(signs[reached.done]) ? turn.random.int(1, 20) : 0);
    const wordings = LEADS.map((lead) => claim.replace(LEAD, `${lead} `));
    const fresh = wordings.find((each) => !turn.inputs.rejected_steps?.includes(each)) ?? claim;
    const id = `c${lines.length + 1}`;
    lines.push(`${id}: ${fresh} | uses: ${reached.id} | why: it is the next operation`);
    reached = { id, done: reached.done + 1, value };
  }
  return { lines, reached };
}

function report({ moves }: Plan, { id, done, value }: Place): Report {
  const explanation = `The steps make ${done} of ${moves.length} moves.`;
  return done < moves.length
    ? { explanation, status: "missing", missing: "The next operation." }
    : { explanation, status: "answered", answer: String(value), used_steps: id };
}
