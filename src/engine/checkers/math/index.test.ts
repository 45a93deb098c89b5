import { describe, expect, it } from "vitest";
import { checkCases } from "../../../../test/cases/checks.ts";
import { approximate, checkMath, compareMath, type MathResult, mathChecker, readMath } from "./index.ts";

/** A verdict, with `agrees` for a `valid` that is not exact. */
const outcome = ({ verdict, exact }: MathResult): string => (verdict === "valid" && !exact ? "agrees" : verdict);

/** Cases by outcome, separated by semicolons or lines. */
function table(cases: Record<string, string>): [string, string][] {
  return Object.entries(cases).flatMap(([expected, texts]) =>
    texts
      .trim()
      .split(/\s*(?:; |\n)\s*/)
      .map((text): [string, string] => [text, expected]),
  );
}

describe("a claim that stands alone", () => {
  it.each(checkCases("math"))("$check.claim", ({ check, verdict }) => {
    expect(verdict).toContain(mathChecker.check({ claim: String(check.claim) }).verdict);
  });

  it.each(
    table({
      valid: String.raw`
        2**10 = 1,024; $58,500 - $500 = $58,000.00; 3 x 4 = 12; 30% of $600 = 180; 10,\!080 = 2 \cdot 7!; 5 - -3 = 8.
        \(\frac12 + \dfrac{1}{3} = \frac56\); 1\frac{4}{5} = 9/5; 2 1/2 = 2.5; 1½ = 1.5; -1\frac12 = -1.5; 0.\overline{3} = 1/3
        2^3^2 = 512; 2^-2 = .25; 1.5e3 = 1500; 3² + 4² = 5²; 2(3)(4) = 24; 200(1 + 5%) = 210; 5!=120; 3 != 4; 1 < 2 ≤ 2
        20! = 2432902008176640000; 1000!/999! = 1000; C(5, 2) = 10; {52 \choose 5} = 2598960; \binom{3}{5} = 0
        lcm(4, 6, 10) = 60; \gcd(12,18) = 6; 17 mod 5 = 2; 17 % 5 = 2; -7 \bmod 3 = 2; 17 \equiv 2 \pmod{5}; 17 ≡ 2 mod 5
        7^(10^20) mod 10 = 1; 2^{1000000} ≡ 1 (mod 3); (3 + 4) mod 5 = 2; \lfloor -2.5 \rfloor = -3; ceil(pi) = 4
        |3 - |2 - 9|| = 4; |3 + 4i| = 5; max(1, sqrt(2)) = sqrt(2); \sqrt[3]{-27} = -3; 8^(2/3) = 4; √16 = 4
        1/(1 + sqrt(2)) = sqrt(2) - 1; sqrt(2)*sqrt(3) = sqrt(6); sqrt(1000003^2) = 1000003; sqrt(-4) = 2i; (1+i)^8 = 16
        \frac{10!}{3!7!} = 120; (1+2)3 = 9; 2^5000/3 = 4^2500/3; log(8, 2) = 3
        1/i = -i; \log_2 8 = 3; log(1000) = 3; log2(1/8) = -3; ln(e^3) = 3; ln 6 = ln 2 + ln 3; \log_4 8 = 3/2; e^(ln(5)) = 5
        cos(pi) = -1; tan(60°) = sqrt(3); \sin^{-1}(1/2) = \pi/6; arccos(0) = 90°; \sin\frac{\pi}{4} = \frac{\sqrt2}{2}
        tan(15°) = 2 - sqrt(3); e^pi > pi^e; sqrt(2) ≠ 1.41421356237309504880168872420969807856967; 30° + 60° = 90°
        (a+b)^2 = a^2 + 2ab + b^2; (x^2 - 1)/(x - 1) = x + 1; 1/x + 1/y = (x + y)/(xy); \binom{n}{2} = n(n-1)/2
        \sum_{i=1}^{100} i^2 = 338350; \prod_{k=1}^5 k = 120; \sum_{k=1}^{9} \frac{1}{k(k+1)} = 0.9; \sum_{k=-1}^{2} kx = 2x
        1 + 2 + ... + 100 = 5050; 1 + 3 + 5 + \cdots + 81 = 41^2; 10 + 8 + … + 2 = 30; 1 + 4 + 7 + ... + 100 = 1717; round(2.6) = 3; round(-pi, 2) = -3.14
        (x-1)^2 ≥ 0; a^2 + b^2 >= 2ab; x^2 - 2x + 2 > 0; x(1 - x) ≤ 1/4; x^2 + y^2 + z^2 ≥ xy + yz + xz
        **3 × 4 = 12**; 3x4 = 12; 1 000 000 / 1_000 = 1000; 1/2 of 80 = 40; 5 choose 2 = 10; 10C3 = 120; log₂(8) ＝ 3
        2[3 + (8/2)] = 14; [1/2 + 1/3] * 6 = 5; [6/2] = 3; 10^3/8 = 125; 50 / 25% = 200; 5.5 mod 2 = 1.5; 1e-3 = 0.001; 2 + 2 &= 4
        (1/2) of 6 = 3; \frac{1}{2}\% of 200 = 1; 10% of 50% of 80 = 4; \log_2 4 \log_2 8 = 6; \sqrt[3]{8} = 2
        3 \mid 12; Math.sqrt(16) = 4; 2 plus 2 times 3 equals 8
        sqrt(x^2) = |x|; x^2 + 1 > 0; 2^(n+1) = 2*2^n; x_1 + x_1 = 2x_1; x + 1 > x; e^(i*pi) = -1`,
      agrees: String.raw`
        1/3 = 0.333...; 10/3 = ~3.3; pi ≈ 3.14; 2/3 ≈ 0.67; 2/3 \approx 0.666; 1/3 ≈ 33.3%; sqrt(3 + 2sqrt(2)) = 1 + sqrt(2); sin(1)^2 + cos(1)^2 = 1
        \sin^2 x + \cos^2 x = 1; \sin 2\theta = 2\sin\theta\cos\theta; 4atan(1/5) - atan(1/239) = pi/4; sin(20°) = cos(70°) + sin(10°) - 2sin(5°)cos(5°)
        e^x * e^y = e^(x+y); tan(x) = sin(2x)/(1 + cos(2x))`,
      invalid: `
        1 + 2 + ... + 100 = 5000; round(2.4) = 3; 5 | 12; (x-1)^2 > 0; a^2 + b^2 ≥ 3ab; 1/3 = 0.444...
        e^(pi*sqrt(163)) = 262537412640768744; sqrt(2) = 1.4142135623730951; pi = 22/7; 2^-300 = 0; 1/2^99 = 1/2^98; 2 < 2
        sqrt(10^40 + 1) = 10^20; tanh(100) = 1; sin(1) + 10^-200 = sin(1); pi ≈ 3.5; 100/3 ≈ 43; 17 ≡ 3 (mod 5); 4 ≠ 4
        log_2(8) = 1/3; i^2 = 1; sqrt(9) = -3; log(100) = 3; sin(30°) = 0.6; 15% * 80 = 14; 5! = 100; 2x + 3 = 7; x^2 > 0; sin(x + y) = sin x + sin y
        x(x-1)(x-2)(x-3)(x+1)(x+2)(x-5)(x-12) = 0; |x| = x; x + 10^-30 = x; cos(pi*x)^2 = 1; 3*4 = 12 + 1 = 13`,
      unknown: `
        1/2x = x/2; 2 + 2; 2 + 2 =; 1 2 = 12; 007 = 7; 1,23 = 123; 0^0 = 1; 0/0 = 1; tan(90°) = 0; ln(0) = 0; 5!! = 15; i < 2
        80 + 15% = 92; 0.25 * 100 = 25%; sin(30) = 0.5; log(e) = 1; log(8) = 3; 30° + 60° = 90; 7 = 17 mod 5; 3 + 4 mod 5 = 2
        3!=4; -7 % 3 = -1; 5 * 3 = 15 m; 2 hours = 120; cat = act; f(x) = 2x; 0.333... = 1/3; max(1,200, 5) = 200; 998 ≈ 1000
        cos(10^-100) = 1; (1 - cos(10^-9))^12 + 1 = 1; sqrt(x)^2 = x; ln(x^2) = 2ln(x); |x + 1000| = x + 1000; min(x, 1000) = x
        sqrt(x*y) = sqrt(x)*sqrt(y); x/(x - x) = 1; 1/(sin(x)^2 + cos(x)^2 - 1) = 1/(sin(x)^2 + cos(x)^2 - 1)
        6 ÷ 1/2 = 12; 3/4 / 1/2 = 3/2; 9^1/2 = 3; 15%(80) = 12; 3 x (4 + 1) = 15; 3 x -4 = -12; √9% = 0.03; √4! = 2; 1 + 4 + ... + 100 = 1717
        atan(tan(x/100)) = x/100; atan(x-100) + atan(1/(x-100)) = -pi/2; (x - 100)^2 > 0; x^2 + 1000x + 10^5 > -10^4; round(2.5) = 3
        \\sum_{k=1}^{3} k + 1 = 7; \\sum_{k=1}^{n} k = n; \\sum_{k=1}^{99999999999} k = 1; \\sum_{k=1}^{2} a_k = 2a_k; 1 + 3 + ... + 81 = 121
        16^3/4 = 8; (1/8)^2/3 = 1/192; 1/3 mod 7 = 5; [pi] = 3; [x/2] = x/2; 0.5(6) = 3; √2x = x√2; sin(30)° = 1/2; 3 of 5 = 15
        ln(x/100)^2 = 1; ln(ln(x^2/10^6)^2) = 2ln(-ln(x^2/10^6)); 0^(x + 50) = 0; £5 + $5 = 10
        log2 128 = 7; 0x10 = 0; log(2, 8) = 3; 17/5 = 3 R 2; 2 = 2 or 3 = 4; sin x/2 = sin(x)/2; constructor(1) = 1; ln(x + 100) + ln(x + 100) = ln((x + 100)^2)`,
    }),
  )("%s is %s", (claim, expected) => {
    expect(outcome(checkMath(claim))).toBe(expected);
  });

  it("points a rounded value to ≈", () => {
    expect(checkMath("100/3 = 33.33").reason).toContain("Write ≈");
    expect(checkMath("100/3 = 35.33").reason).not.toContain("≈");
  });

  it("says what the sides came to", () => {
    expect(checkMath("6 * 7 = 42 = 40 + 3").reason).toBe(
      "In 42 = 40 + 3, the left side comes to 42 and the right side to 43.",
    );
  });
});

describe("a step, written after the equations it depends on", () => {
  it.each(
    table({
      valid: `
        2x + 3 = 7 ⊢ x = 2; 2x + 3 = 7 ⊢ 2x = 4; x + y = 10 & x - y = 2 ⊢ x*y = 24; x = 2 ⊢ x^2 = 4; 12/x = 3 ⊢ x = 4
        a = 3 & b = 4 & c = sqrt(a^2 + b^2) ⊢ c = 5; c = sqrt(a^2 + 16) & a = 3 ⊢ c = 5; y = 2x & x + y = 9 ⊢ y > 5
        x^2 - 5x + 6 = 0 ⊢ (x - 2)(x - 3) = 0; x^2 = 4 ⊢ x^4 = 16; a + b = 5 & ab = 6 ⊢ a^2 + b^2 = 13; ⊢ 2 + 2 = 4; ⊢ (x^2 - 1)/(x - 1) = x + 1
        A = 3 + 4 = 7 ⊢ 2A = 14; some words & x = 1 ⊢ x + 1 = 2; 2 pi r = 10 pi ⊢ r = 5; x + 1/x = 3 ⊢ x^2 + 1 = 3x
        x = 2, y = 3 ⊢ x + y = 5; x + y = 5 & x - y = 1 ⊢ x = 3 and y = 2; 2x + 1 > 5 ⊢ x > 2; -2x ≥ 4 ⊢ x ≤ -2`,
      agrees: "3x = 10 ⊢ x ≈ 3.33",
      invalid: `
        2x + 3 = 7 ⊢ x = 3; x + y = 10 & x - y = 2 ⊢ y = 5; x^2 = 4 ⊢ x = 3; x^2 = 4 ⊢ x^2 = 5; ⊢ A = 3 + 4 = 8; ⊢ x = x + 1
        x > 5 ⊢ x = 2; e = 5 ⊢ e < 3; x + y = 3 ⊢ 2x + 2y = 7; x = 1 ⊢ 2 + 2 = 5; ⊢ 3 + 4 = A = 8`,
      unknown: `
        ⊢ 2x + 3 = 7; ⊢ A = 3 + 4 = 7; x^2 = 4 ⊢ x = 2; x + y = 10 ⊢ x = 4; x = 2 ⊢ y = 3x; x = 1 & x = 2 ⊢ x = 5; ⊢ 2e + 3 = 7
        a = b ⊢ (a^2 - b^2)/(a - b) = a + b
        ⊢ i = 3; a*x = a ⊢ x = 1; xy = x ⊢ xy/x = 1; x ≈ 3.33 ⊢ 3x = 10; x/(x - 1) = 1/(x - 1) ⊢ x = 1; 1 = 2 ⊢ x = 5
        x^2 = 4 ⊢ x = 2, x = -2; -2x > 4 ⊢ x > -2; ⊢ x(x + 1) = 6`,
    }),
  )("%s is %s", (text, expected) => {
    const [given = "", claim = ""] = text.split("⊢");
    expect(outcome(checkMath(claim, given.split("&")))).toBe(expected);
  });
});

describe("comparing", () => {
  it.each(
    table({
      valid: String.raw`0.5 vs \frac12; (1+2i)(3-i) vs 5 + 5i; y = 2x + 3 vs 4x - 2y + 6 = 0; x > 2 vs 4 < 2x; 50% vs 1/2; x^2-1 vs (x-1)(x+1)`,
      invalid: "1/2^99 vs 1/2^98; 1 + i vs 1 - i; x + y - 1 = 0 vs x - y + 2 = 0; x > 2 vs x ≥ 2; x vs 2; pi vs 3.14",
      unknown:
        "x = 2 vs x^2 = 4; x = 2 vs 2; 1 = 1 vs 2 = 2; east vs seat; 1/0 vs 1/0; (1,200) vs 1200; x = 1 vs x^2/(x-1) = x/(x-1)",
    }),
  )("%s is %s", (text, expected) => {
    const [a = "", b = ""] = text.split(" vs ");
    expect(outcome(compareMath(a, b))).toBe(expected);
  });
});

it("reads only what is wholly mathematics", () => {
  expect(readMath("2x + y = \\pi")).toEqual({ kind: "relation", variables: ["x", "y"] });
  expect(readMath("$2^{10}$")).toEqual({ kind: "expression", variables: [] });
  for (const text of ["", "no", "Evelyn", "a cat", "36 cm", "What is 2 + 2?", "40_8", "(1, 2)", "3:45", "6/2(1+2)"]) {
    expect(readMath(text), text).toBeNull();
  }
});

it("approximates real values only", () => {
  expect(approximate("\\frac{1}{8}")).toBe(0.125);
  expect(approximate("sqrt(2)")).toBe(Math.SQRT2);
  expect(approximate("1 - 1")).toBe(0);
  for (const text of ["x", "i", "1/0", "1 = 1", "10^400", "words"]) expect(approximate(text), text).toBeNull();
});
