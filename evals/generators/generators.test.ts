import assert from "node:assert";
import { describe, expect, it } from "vitest";
import { codeProblems, game24Puzzles, LEVELS, logicProblems, mathProblems, wordProblems } from "./index.ts";

describe.each([codeProblems, game24Puzzles, logicProblems, mathProblems, wordProblems])("%o", (generator) => {
  it("gives different problems of each level, the same for a seed", () => {
    const problems = generator({ count: 30, seed: 4 });
    expect(new Set(problems.map(({ problem }) => JSON.stringify(problem))).size).toBe(30);
    expect(new Set(problems.map(({ level }) => level))).toEqual(new Set(LEVELS));
    expect(generator({ count: 10, seed: 4 })).toEqual(problems.slice(0, 10));
    expect(generator({ count: 30, seed: 5 })).not.toEqual(problems);
  });
});

it("expects of a puzzle an expression that makes 24 from its numbers", () => {
  for (const { problem, expected } of game24Puzzles({ count: 30 })) {
    expect(expected.match(/\d+/g)?.sort()).toEqual(problem.split(" ").sort());
    expect(new Function(`return ${expected}`)()).toBeCloseTo(24, 9);
  }
});

it("expects of a word problem what its sentences work out to", () => {
  const signs: Record<string, string> = { finds: "+", gives: "-", trades: "*", makes: "/" };
  for (const { problem, expected } of wordProblems({ count: 60, level: "hard" })) {
    const days = [...problem.matchAll(/, \w+ (\w+)\D+(\d+)/g)];
    const sum = days.reduce((so, [, verb = "", by]) => `(${so} ${signs[verb]} ${by})`, /\d+/.exec(problem)?.[0]);
    expect(days.length).toBeGreaterThanOrEqual(6);
    expect(String(new Function(`return ${sum}`)())).toBe(expected);
  }
});

it("expects of a math problem what JavaScript works out", () => {
  for (const { problem, expected } of mathProblems({ count: 60 })) {
    const [, expression, total = expected] = /^(?:Compute|Solve for x:) ([^=]+)(?:= (\d+))?\.$/.exec(problem) ?? [];
    expect(new Function("x", `return ${expression}`)(Number(expected))).toBe(Number(total));
  }
});

it("expects of a code problem a function that passes its tests in Node", () => {
  for (const { problem, expected } of codeProblems({ count: 30 })) {
    const run = (source: string): unknown => new Function("assert", [source, ...problem.tests].join("\n"))(assert);
    expect(() => run(expected)).not.toThrow();
    expect(() => run("const transform = (numbers) => numbers;")).toThrow();
  }
});
