import { describe, expect, test } from "vitest";
import { gradeGeneral, gradeMath } from "./index.ts";
import { gradeStructured } from "./structured.ts";

const GRADERS = {
  math: gradeMath,
  general: (answer: string, expected: string) => gradeStructured(answer, expected, null),
};

const pairs = (lines: string): string[][] =>
  lines
    .trim()
    .split(/\n\s*/)
    .map((line) => line.split(" ¦ "));

test.each<[keyof typeof GRADERS, string, string, boolean]>([
  ["math", "loses $5", "gains $5", false],
  ["general", "5 km north", "5 km south", false],
  ["math", "$12 per day", "$12 per week", false],
  ["math", "5 days ago", "in 5 days", false],
  ["math", "5 days from now", "in 5 days", true],
  ["math", "$5 each", "$5 in total", false],
  ["math", "$5 each", "$5", true],
  ["math", "What is 17 * 23?", "391", false],
  ["math", "45", "045", true],
  ["math", "\\boxed{062}", "62", true],
  ["math", "The answer is 9.", "009", true],
  ["general", "(B) is wrong", "B", false],
  ["general", "Option (C) can be ruled out.", "C", false],
  ["general", "We can eliminate option A.", "A", false],
  ["general", "Anything except (D)", "D", false],
  ["general", "(B) is tempting, but the right one is C.", "B", false],
  ["general", "(C) or maybe D", "C", false],
  ["general", "(B) Paris", "Paris", true],
  ["math", "(C) 12", "12", true],
  ["general", "B", "(B) Paris", true],
  ["general", "B (Paris)", "B", true],
  ["math", "C)12", "C", true],
  ["general", "C is the correct answer.", "C", true],
  ["general", "C, because the lamp is off.", "C", true],
  ["general", "The correct option is (B) salt and pepper.", "B", true],
  ["general", "It is not A, the answer is C", "C", true],
  ["general", "Mercury", '["Mercury"]', true],
  ["math", "180", '["180"]', true],
  ["math", "64", "['64']", true],
  ["math", "12,00 €", "12", true],
  ["math", "0,75", "0.75", true],
  ["math", "1.234,56", "1234.56", true],
  ["math", "1.000.000", "1000000", true],
  ["general", "3,5 kg", "5,3 kg", false],
  ["general", "<answer>Oslo</answer> Hope this helps.", "Oslo", true],
  ["general", "007", "7", false],
  ["math", "It converges to e", "e", true],
  ["math", "x = C", "C", true],
  ["math", "2 - b", "b", false],
  ["math", "4:05", "4:5", false],
])("in %s, %j against %j is %s", (task, answer, expected, isEqual) => {
  expect(GRADERS[task](answer, expected).verdict === "valid").toBe(isEqual);
});

describe.each([gradeMath, gradeGeneral])("%o", (grade) => {
  test.each(
    pairs(String.raw`
      72 pears ¦ 72
      72 ¦ 72 pears
      She has 72 good pears left. ¦ 72 pears
      72. Hope this helps ¦ 72 pears
      Janet makes $18 every day at the market. ¦ She earns 18 dollars daily.
      Each ride costs 6, so they used 10 * 6 = 60 tickets. ¦ They used 10 rides * 6 tickets per ride = 60 tickets.
      $12/day ¦ 12
      $5 per square meter ¦ $5
      60 mph ¦ 60 miles per hour
      9.8 m/s^2 ¦ 9.8 meters per second squared
      12 square units ¦ 12 cm^2
      12 in ¦ 12 inches
      25°C ¦ 25 degrees Celsius
      5 USD ¦ $5
      ₹500 ¦ 500
      It rose by 5%. ¦ a 5% increase
      5 hundred thousand ¦ 500000
      \boxed{5} km north ¦ 5 km
      What is 17 * 23? It is 391. ¦ 391
      391. Does that help? ¦ 391
      17 * 23 = 391 ¦ 391
      2^{10} ¦ 1024
      1.5 \times 10^3 ¦ 1500
      3,5 kg ¦ 3.5
      3{,}5 ¦ 3.5
      1 234,5 ¦ 1234.5
      0,1 ¦ 1, 0
      (1.125,2) ¦ (9/8, 2)
      ["\\frac{1}{2}"] ¦ 0.5
      0.5 ¦ ['\\frac{1}{2}']
      Paris ¦ (B) Paris
      Paris (B) ¦ B
      (B) because (A) is too small ¦ B
      (D) None of the above ¦ D
      (C) Vitamin D ¦ C
      (B) is tempting, but the right one is C. ¦ C`),
  )("finds %s equal to %s", (answer, expected) => expect(grade(answer, expected).verdict).toBe("valid"));

  // Two solutions agree if either one passes as the other's expected answer.
  test.each(
    pairs(String.raw`
      $5 ¦ €5
      $5 ¦ 5 rupees
      $5 CAD ¦ 5 USD
      5 kg ¦ 5 apples
      5 kilobytes ¦ 5 kilowatts
      5 red apples ¦ 5 green apples
      25°C ¦ 25°F
      5 m/s ¦ 5 m
      5 m/s ¦ 5 m/s^2
      $12 every 2 days ¦ $12 per day
      $500 in 2020 ¦ $500 in 2021
      He loses 10 - 5 = $5 ¦ He gains 15 - 10 = $5
      climbs 5 m ¦ descends 5 m
      forfeits $5 ¦ a $5 gain
      Ann owes $5 ¦ Ann is owed $5
      He pays $5 more ¦ He pays $5 less
      5 steps to the left ¦ 5 steps to the right
      5 km north ¦ 5 km north-east
      \boxed{5} km north ¦ 5 km south
      5 degrees below zero ¦ 5
      Ann is 5 years older than Bob ¦ Bob is 5 years older than Ann
      5 hundred thousand ¦ 500
      1/theta ¦ 1
      Compute 17 * 23. ¦ 391
      Simplify 2/4 ¦ 1/2
      Is it 391? ¦ 391
      3,5 ¦ 5,3
      5,5 ¦ 5
      1,2 ¦ 1.2
      1,5; 2,5 ¦ 1,2; 5,5
      3{,}5 ¦ 35
      We can eliminate option A. ¦ A
      (A) Paris ¦ (B) Paris
      J. Smith ¦ J. Jones
      A, B, C ¦ A
      <answer>3</answer> or <answer>4</answer> ¦ 4
      <answer>Oslo</answer> Wait, it is Bergen. ¦ Oslo
      \boxed{4} is wrong ¦ 4
      ["Mercury", "Venus"] ¦ Mercury`),
  )("keeps %s and %s apart, both ways", (a, b) => {
    expect([grade(a, b).verdict, grade(b, a).verdict]).not.toContain("valid");
  });

  test.each(["17 * 23", String.raw`17 \times 23`, "400 - 9"])("%s is no result", (answer) => {
    expect(grade(answer, "391").verdict).toBe("unknown");
  });
});
