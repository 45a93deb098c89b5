import { expect, it } from "vitest";
import { approximate, checkMath, compareMath, readMath } from "./index.ts";

const RUNAWAYS = [
  "100000!",
  "9^9^9",
  "(3000!)!",
  "(a+b+c+d)^200",
  "(x+1)^(10^30)",
  "(1+sqrt(2))^(10^9)",
  "(2/3)^9000 + (5/7)^7000",
  "x^(10^70)",
  "binom(10^100, 2900)",
  "binom(x, 2900)",
  "sqrt(3^20000 + 1)",
  "ln(3000!)",
  "e^e^e^e^e",
  "sin(10^1200)",
  "1e999999999",
  "pi^(10^9)",
  "2^(1/10^1900)",
  "gcd(3^20000 + 1, 5^15000 + 2)",
  "lcm(3^20000, 5^15000, 7^13000, 11^10000)",
  "3^(7^9000) mod (11^9000)",
  `${"(".repeat(1900)}1${")".repeat(1900)}`,
  `${"-".repeat(3900)}1`,
  `${"sqrt ".repeat(700)}2`,
  `${"2^".repeat(1900)}2`,
  `${"sin(".repeat(50)}x${")".repeat(50)}`,
  `${"atan(".repeat(50)}2${")".repeat(50)}`,
  `${"tanh(".repeat(50)}x${")".repeat(50)}`,
  `${"3000!*".repeat(600)}1`,
  `${"1+".repeat(50_000)}1`,
  "9".repeat(100_000),
  "1".repeat(3900),
  `${"x+".repeat(1900)}x`,
  `${"1e1999+".repeat(550)}1`,
  `0.${"123456789".repeat(200)}\\overline{${"987654321".repeat(200)}}`,
  `${"1 ".repeat(1900)}`,
  `${"(".repeat(50)}0${"^0.5 mod 7)".repeat(50)}`,
  Array.from({ length: 400 }, (_, n) => `1/x_${n}`).join("+"),
];

it.each(RUNAWAYS.map((text) => [text.slice(0, 30), text]))("ends on %s with a short reason", (_, text) => {
  for (const result of [
    checkMath(`${text} = 17`),
    checkMath(`${text} = 17`, [`y = ${text}`]),
    compareMath(text, "17"),
  ]) {
    expect(result.verdict).not.toBe("valid");
    expect(result.reason.length).toBeLessThan(1000);
  }
  expect(approximate(text)).not.toBe(17);
  expect(readMath(text)?.kind).not.toBe("relation");
});
