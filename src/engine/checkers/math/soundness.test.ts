import * as fc from "fast-check";
import { expect, it } from "vitest";
import { checkMath } from "./index.ts";

const RUNS = { seed: 7, numRuns: 200 };
const small = fc.integer({ min: 2, max: 9 });

/** Texts with two customary readings, and each reading with the brackets that settle it. */
const TWO_READINGS: ((a: number, b: number, c: number) => [string, string, string])[] = [
  (a, b, c) => [`${a}/${b}% of ${c}`, `(${a}/${b})/100*${c}`, `${a}/(${b}/100)*${c}`],
  (a, b, c) => [`${a} / ${b}% of ${c}`, `${a}/(${b}/100*${c})`, `${a}/(${b}/100)*${c}`],
  (a, b, c) => [`${a} ÷ \\frac{1}{${b}} of ${c}`, `${a}/(${c}/${b})`, `${a}*${b}*${c}`],
  (a, b, c) => [`${a}/${b}(${c})`, `${a}/(${b}*${c})`, `(${a}/${b})*${c}`],
  (a, b, c) => [`\\log_${a} ${b}\\sqrt{${c}}`, `log(${b}*sqrt(${c}), ${a})`, `log(${b}, ${a})*sqrt(${c})`],
  (a, b, c) => [`\\log_${a}(${b})^${c}`, `log(${b}^${c}, ${a})`, `(log(${b}, ${a}))^${c}`],
  (a) => [`${a ** 3}^2/3`, `${a ** 2}`, `(${a ** 3}^2)/3`],
  (a, b, c) => [`${c}[${a * b + 1}/${b}]`, `${c * a}`, `${c}*(${a * b + 1}/${b})`],
  (a, b) => [`0.${a}(${b})`, `${9 * a + b}/90`, `${a * b}/10`],
  (a, b) => [`${a}e+${b}e`, `(${a + b})*e`, `${a * 10 ** b}*e`],
  (a, b, c) => [`${a}×10^8 ÷ ${b}×10^${c}`, `${a}*10^8/(${b}*10^${c})`, `(${a}*10^8/${b})*10^${c}`],
  (a, b) => [`√${a * a}/${b * b}`, `${a}/${b}`, `${a}/${b * b}`],
  (a) => [`${a}^{-1} mod 11`, `${a ** 9 % 11}`, `1/${a}`],
];

it("takes no side on notation with two readings, wherever it stands", async () => {
  const places = fc.constantFrom("#", "1 + (#)", "\\frac{#}{2}", "max(#, -99)");
  await fc.assert(
    fc.property(fc.constantFrom(...TWO_READINGS), small, small, small, places, (write, a, b, c, place) => {
      const [text, ...readings] = write(a, b, c).map((each) => place.replace("#", each));
      for (const reading of readings) {
        expect(checkMath(`${reading} = ${reading}`).verdict, reading).toBe("valid");
        expect(checkMath(`${text} = ${reading}`).verdict, text).toBe("unknown");
      }
    }),
    RUNS,
  );
});

it("finds an identity false whatever its period", async () => {
  const multiple = fc.oneof(
    fc.integer({ min: 1, max: 30 }).map((power) => `10^${power}`),
    fc.integer({ min: 1, max: 60 }).map((count) => `${count}!`),
    fc.integer({ min: 1, max: 100_000 }).map(String),
  );
  await fc.assert(
    fc.property(multiple, fc.constantFrom("sin(#) = 0", "cos(2*#) = 1", "sin(x + 2*#) = sin(x)"), (times, claim) => {
      expect(checkMath(claim.replace("#", `${times}*pi*x`)).verdict).not.toBe("valid");
    }),
    { ...RUNS, numRuns: 60 },
  );
});

it("passes an identity only if floating point finds it true far from the points tried", async () => {
  const sides: [string, (u: number) => number][] = [
    ["0", () => 0],
    ["1", () => 1],
    ["#", (u) => u],
    ["0^#", (u) => 0 ** u],
    ["abs(#)", Math.abs],
    ["sqrt(#^2)", Math.abs],
    ["max(#, 0)", (u) => Math.max(u, 0)],
    ["#/abs(#)", Math.sign],
    ["sin(#)^2 + cos(#)^2", () => 1],
    ["tanh(#)", Math.tanh],
    ["atan(tan(#))", (u) => Math.atan(Math.tan(u))],
    ["floor(1/#)", (u) => Math.floor(1 / u)],
  ];
  const side = fc.constantFrom(...sides);
  let passed = 0;
  await fc.assert(
    fc.property(side, side, fc.integer({ min: 9, max: 500 }), ([left, f], [right, g], shift) => {
      if (checkMath(`${left} = ${right}`.replaceAll("#", `(x + ${shift})`)).verdict !== "valid") return;
      passed += Number(left !== right);
      for (const u of [-700.3, -2.6, -0.4, 0.3, 3.7, 900.1]) expect(f(u), `${left} = ${right}`).toBeCloseTo(g(u), 9);
    }),
    { ...RUNS, numRuns: 250 },
  );
  expect(passed).toBeGreaterThan(0);
}, 30_000);

it("passes ≈ only for a number rounded or cut off, on either side", async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 1000, max: 99_999 }), fc.integer({ min: -2, max: 2 }), (thousandths, error) => {
      const cut = Math.floor(thousandths / 10);
      const isRight = [cut, Math.round(thousandths / 10)].includes(cut + error);
      const [exact, written] = [`${thousandths}/1000`, ((cut + error) / 100).toFixed(2)];
      for (const claim of [`${exact} ≈ ${written}`, `${written} ≈ ${exact}`]) {
        expect(checkMath(claim).verdict === "valid", claim).toBe(isRight);
      }
    }),
    RUNS,
  );
});

it.each([
  ["10°C = 50°F", "unknown"],
  ["√3/2 = sin(60°)", "valid"],
  ["√16/2 = 2", "valid"],
  ["12/4 * 10^2 = 300", "valid"],
  ["(6×10^8) ÷ (3×10^4) = 2×10^4", "valid"],
])("%s is %s", (claim, verdict) => expect(checkMath(claim).verdict).toBe(verdict));
