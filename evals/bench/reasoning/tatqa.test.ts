import { expect, test } from "vitest";
import { gradeWithScale } from "./tatqa.ts";

test.each([
  ["-12.6", "-12.6", "million", "correct"],
  ["-$12.6 million", "-12.6", "million", "correct"],
  ["-12,600,000", "-12.6", "million", "correct"],
  ["A decrease of $12.6 million in 2019", "-12.6", "million", "correct"],
  ["16.2304%", "16.23", "percent", "correct"],
  ["0.1623", "16.23", "percent", "correct"],
  ["12.6", "-12.6", "million", "wrong"],
  ["-12.6 thousand", "-12.6", "million", "wrong"],
  ["16.2%", "16.23", "percent", "wrong"],
  ["16.23 or 17", "16.23", "percent", "wrong"],
])("%s against %s %s is %s", (answer, expected, scale, grade) => {
  expect(gradeWithScale(answer, expected, scale).grade).toBe(grade);
});
