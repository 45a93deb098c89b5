import * as fc from "fast-check";
import { expect, test } from "vitest";
import { sandbox } from "../../../../cli/sandbox.ts";
import { statesAnswer } from "./states-answer.ts";
import { traceValues } from "./trace-values.ts";

test.each([
  "// 6 * 7 = 42\nconst answer = 42;",
  "const total = 42; const answer = total;",
  "const total = 6 * 7; const answer = 42;",
  "let answer = 0; answer = -42;",
  "console.log(42);",
  'const total = 42; console.log("Total:", total);',
  "const result = 42;",
  "function main() { console.log(42); } main();",
  "const answer = Math.floor(42);",
  "const fits = true; const answer = fits ? 'Yes' : 'No';",
  "let answer; try { answer = 42; } catch {}",
  "const answer = ['Al', 'Bo'].join(', ');",
  "function solve() { return 42; } const answer = solve();",
  "const solve = () => { const n = 42; return n; }; const answer = solve();",
  'const answer = Number("42").toFixed(2);',
  'const n = 42; const answer = n + " pears";',
  "const answer = { count: 42, names: ['Kim'] };",
  "const found = { count: 42 }; const answer = found.count;",
])("%j only states its answer", (source) => expect(statesAnswer(source, "answer")).toBe(true));

test.each([
  "const answer = 6 * 7;",
  "let answer = 0; for (let n = 0; n < 42; n++) answer++;",
  "let answer = 40; answer += 2;",
  'let answer = "Al"; if (3 * 4 < 13) answer = "Bo";',
  'const answer = 3 * 4 < 13 ? "Bo" : "Al";',
  "const answer = Math.max(42, 7);",
  "const answer = []; answer.push(6 * 7);",
  "const found = { count: 0 }; found.count = 6 * 7; const answer = found.count;",
  'const answer = "strawberry".length;',
  "const answer = [3, 1, 2].sort()[0];",
  "function area(w, h) { return w * h; } const answer = area(6, 7);",
  "console.log(Math.round(41.6 + 0.1));",
  "const answer = isPrime(97);",
])("%j works it out", (source) => expect(statesAnswer(source, "answer")).toBe(false));

test("names that refer to each other many times over, or in a circle, are followed once", () => {
  const levels = Array.from({ length: 30 }, (_, n) => `const a${n + 1} = [${Array(8).fill(`a${n}`)}];`);
  expect(statesAnswer(`const a0 = 1; ${levels.join(" ")} const answer = a30;`, "answer")).toBe(true);
  expect(statesAnswer("var a = b, b = a, answer = a;", "answer")).toBe(false);
});

test("a trace has the values inside functions, and of a loop only where it ended", () => {
  const source = `function solve() { const boxes = 6 * 12; let sum = 0; for (let n = 1; n <= 4; n++) sum += n; return boxes - sum; }
    const name = "x", answer = (1, solve());`;
  expect(traceValues(sandbox, source).sort((a, b) => a - b)).toEqual([0, 10, 62, 72]);
  expect(traceValues(sandbox, "const a = 1; throw a;")).toEqual([]);
});

test("a trace has every value of a straight program", async () => {
  const amounts = fc.array(fc.integer({ min: -99, max: 99 }), { minLength: 1, maxLength: 8 });
  await fc.assert(
    fc.property(amounts, (list) => {
      const lines = list.map((amount, index) => `const v${index} = ${index ? `v${index - 1}` : 0} + (${amount});`);
      const sums = list.map((_, index) => list.slice(0, index + 1).reduce((sum, amount) => sum + amount, 0));
      expect(traceValues(sandbox, lines.join("\n"))).toEqual(sums);
    }),
    { seed: 1, numRuns: 50 },
  );
});
