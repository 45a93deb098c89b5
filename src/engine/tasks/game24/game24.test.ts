import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkCases } from "../../../../test/cases/checks.ts";
import { awkwardText, longTexts } from "../../../../test/support/awkward-text.ts";
import { hasSharedData, readSharedLines, readSharedText } from "../../../../test/support/shared-data.ts";
import { game24Checker } from "../../checkers/game24/index.ts";
import { legalMoves, showMove, toState } from "../../checkers/game24/moves.ts";
import { looksLikeMove } from "../../checkers/game24/step.ts";
import type { Step } from "../../domain/graph.ts";
import type { StepCheck } from "../../domain/task.ts";
import { checkAnswer, grade } from "./answers.ts";
import { compose } from "./compose.ts";
import { game24 } from "./index.ts";
import type { Game24Settings, PuzzleInstance } from "./settings.ts";
import { STATE_KIND } from "./states.ts";

type Lookahead = Game24Settings["lookahead"];
const BLANK: Step = {
  id: "s0",
  claim: "",
  rationale: "",
  depends_on: [],
  formal: null,
  citations: [],
  verified_by: "checker",
};

function instanceOf(text: string, lookahead: Lookahead = "exact"): PuzzleInstance {
  return { problem: game24.problem.parse(text), settings: { lookahead } };
}

function checkMove(state: string, claim: string, lookahead: Lookahead = "none"): StepCheck {
  const parent = { ...BLANK, formal: { kind: STATE_KIND, source: state } };
  return game24.checkStep(instanceOf("1 1", lookahead), { ...BLANK, claim }, [parent]);
}

test.each(checkCases("game24"))(
  "the check of $check.expression is $verdict",
  ({ check: { kind: _, ...claim }, verdict }) => {
    expect(verdict).toContain(game24Checker.check(game24Checker.claim.parse(claim)).verdict);
  },
);

describe("a move", () => {
  test.each([
    ["4 6 10", "4  *  6 = 24", "10 24"],
    ["4 6 10", "**4 × 6 = 24** (left: 10, 24).", "10 24"],
    ["4 6 10", "10 / 6 = 1.67", "5/3 4"],
    ["4 6 10", "10 / 6 ≈ 1.666... (left: 1.666 4)", "5/3 4"],
    ["5/3 4", "1.67 * 4 = 6.68", "20/3"],
    ["1/3 8", "8 / 0.33 = 24", "24"],
    ["8/3 3 8", "3 - 8/3 = 1/3", "1/3 8"],
    ["-2 5", "5 - -2 = 7", "7"],
  ])("from %s, %j leaves %s", (state, line, left) => {
    expect(checkMove(state, line)).toMatchObject({ verdict: "valid", standard: { formal: { source: left } } });
  });

  test.each([
    "10 / 6 = 1.68",
    "10 / 6 = 2",
    "4 * 6 = 24.5 + 1",
    "4 * 4 = 16",
    "4 + 6 + 10 = 20",
    "4 * 6 = 24 (left: 24)",
  ])("%j is refused", (line) => expect(checkMove("4 6 10", line).verdict).toBe("invalid"));

  test("into a dead end is for the search, the Verifier or nobody to refuse", () => {
    expect(checkMove("1 2 2", "1 + 2 = 3", "exact").verdict).toBe("invalid");
    expect(checkMove("1 2 2", "1 + 2 = 3", "model")).toMatchObject({ verdict: "valid", whole: false });
    expect(checkMove("1 2 2", "1 + 2 = 3", "none")).toMatchObject({ verdict: "valid", whole: true });
  });
});

describe("an answer", () => {
  test.each([
    ["8 3 8 3", "The answer is $\\frac{8}{3 - 8/3} = 24$.", "valid"],
    ["8 3 8 3", "It looks impossible, but 8 / (3 - 8/3) = 24.", "valid"],
    ["8 3 8 3", "no solution", "invalid"],
    ["1 1 1 1", "There is no solution.", "valid"],
    ["1 1 1 1", "(1 + 1 + 1 + 1)!", "invalid"],
    ["1 1 2 5", "5^2 - 1 * 1", "invalid"],
    ["1 2 6 4", "6 / 2(4) * 1", "unknown"],
  ])("to %s, %j is %s", (puzzle, answer, verdict) =>
    expect(checkAnswer(instanceOf(puzzle), answer).verdict).toBe(verdict),
  );

  test.each([
    ["6 * 4 = 24", "4 × 6", "valid"],
    ["Impossible.", "no solution", "valid"],
    ["3 * 8", "4 * 6", "invalid"],
    ["4 * 6", "24", "unknown"],
  ])("%j against %j is graded %s", (answer, expected, verdict) =>
    expect(grade(answer, expected).verdict).toBe(verdict),
  );

  test("composed from any chain of legal moves passes the check", async () => {
    const numbers = fc.array(fc.nat(13), { minLength: 2, maxLength: 6 });
    await fc.assert(
      fc.property(numbers, fc.array(fc.nat(), { minLength: 5, maxLength: 5 }), (given, choices) => {
        const steps: Step[] = [];
        let state = toState(given);
        for (const choice of choices.slice(0, given.length - 1)) {
          const moves = [...legalMoves(state)];
          const move = moves[choice % moves.length] ?? expect.unreachable();
          const parent = steps.slice(-1);
          const instance = instanceOf(given.join(" "), "none");
          const { standard } = game24.checkStep(instance, { ...BLANK, claim: showMove(move) }, parent);
          steps.push({ ...BLANK, ...standard, id: `s${steps.length + 1}`, depends_on: parent.map(({ id }) => id) });
          state = move.remaining;
        }
        fc.pre(state[0]?.d === 1n);
        const instance = instanceOf(`${given.join(" ")} = ${state[0]?.toFraction()}`);
        expect(checkAnswer(instance, compose(instance, steps)?.answer ?? "").verdict).toBe("valid");
      }),
      { seed: 8, numRuns: 500 },
    );
  });
});

test("awkward text is never a solution, and never throws or stalls", async () => {
  const instance = instanceOf("8 3 8 3");
  const read = (text: string): void => {
    looksLikeMove(text);
    checkMove("1 1 3", text);
    grade(text, text);
    expect(checkAnswer(instance, text).verdict).not.toBe("valid");
  };
  await fc.assert(fc.property(awkwardText, read), { seed: 9, numRuns: 1_000 });
  for (const text of [...longTexts(), ...longTexts("1 + 1 = 2 left: ")]) read(text);
}, 20_000);

describe.skipIf(!hasSharedData)("on published data", () => {
  test("the check of a move agrees with every label of GPT-4's steps", () => {
    const rows = readSharedLines<{ state: string; line: string; check: string; reaches_24: boolean }>(
      "recorded/game24-gpt4-steps.jsonl",
    );
    const tally: Record<string, number> = {};
    for (const { state, line, check, reaches_24 } of rows.filter((row) => row.check !== "unparsed")) {
      const key = `${check} is ${checkMove(state, line).verdict}`;
      tally[key] = (tally[key] ?? 0) + 1;
      if (check === "valid") expect(checkMove(state, line, "exact").verdict === "valid", line).toBe(reaches_24);
    }
    expect(tally).toEqual({
      "valid is valid": 3_702,
      "rounded is valid": 153,
      "wrong_arithmetic is invalid": 220,
      "wrong_left is invalid": 249,
      "operand_missing is invalid": 854,
    });
  });

  test("the check of an answer agrees with every label of GPT-4's answers, but for one that claims 48", () => {
    const rows = readSharedLines<{ puzzle: string; line: string; exact: boolean }>(
      "recorded/game24-gpt4-answers.jsonl",
    );
    const differing = rows.filter(
      (row) => (checkAnswer(instanceOf(row.puzzle), row.line).verdict === "valid") !== row.exact,
    );
    expect(rows).toHaveLength(6_908);
    expect(differing.map(({ line }) => line)).toEqual([expect.stringMatching(/= 48$/)]);
  });

  test("no published puzzle is said to have no solution", () => {
    const puzzles = readSharedText("native/24.csv").trim().split("\n").slice(1);
    expect(puzzles).toHaveLength(1_362);
    expect(puzzles.filter((row) => compose(instanceOf(row.split(",")[1] ?? ""), []) !== null)).toEqual([]);
  });
});
