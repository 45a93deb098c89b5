import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { hasSharedData, readSharedLines } from "../../../../test/support/shared-data.ts";
import { approximate, checkMath } from "./index.ts";

const RUNS = { seed: 5, numRuns: 150 };

/** An expression's text and its value as an unreduced BigInt fraction; a bottom of 0 marks a division by zero. */
interface Built {
  text: string;
  top: bigint;
  bottom: bigint;
}

function combine([a, operator, b, latex]: [Built, string, Built, boolean]): Built {
  const text = latex && operator === "/" ? `\\frac{${a.text}}{${b.text}}` : `(${a.text} ${operator} ${b.text})`;
  if (operator === "*") return { text, top: a.top * b.top, bottom: a.bottom * b.bottom };
  if (operator === "/") return { text, top: a.top * b.bottom, bottom: b.bottom === 0n ? 0n : a.bottom * b.top };
  return {
    text,
    top: a.top * b.bottom + (operator === "+" ? 1n : -1n) * b.top * a.bottom,
    bottom: a.bottom * b.bottom,
  };
}

function built(depth: number): fc.Arbitrary<Built> {
  const leaf = fc
    .oneof(fc.bigInt({ min: -9n, max: 9n }), fc.bigInt({ min: 0n, max: 10n ** 25n }))
    .map((top) => ({ text: `${top}`, top, bottom: 1n }));
  if (depth === 0) return leaf;
  const inner = built(depth - 1);
  const raised = fc
    .tuple(inner, fc.bigInt({ min: 1n, max: 3n }))
    .map(([a, n]) => ({ text: `((${a.text})^${n})`, top: a.top ** n, bottom: a.bottom ** n }));
  return fc.oneof(leaf, raised, {
    arbitrary: fc.tuple(inner, fc.constantFrom("+", "-", "*", "/"), inner, fc.boolean()).map(combine),
    weight: 4,
  });
}

it("agrees with BigInt fractions, and sees an error of one in the last place", async () => {
  await fc.assert(
    fc.property(built(3), fc.bigInt({ min: -1n, max: 1n }), ({ text, top, bottom }, error) => {
      const expected = bottom === 0n ? "unknown" : error === 0n ? "valid" : "invalid";
      expect(checkMath(`${text} = (${top + error})/(${bottom || 1n})`).verdict).toBe(expected);
    }),
    RUNS,
  );
});

it("places a square root between whole numbers as BigInt squares do", async () => {
  await fc.assert(
    fc.property(fc.bigInt({ min: 2n, max: 10n ** 40n }), fc.bigInt({ min: -1n, max: 1n }), (root, error) => {
      const radical = `sqrt(${root * root + error})`;
      expect(checkMath(`${radical} = ${root}`).verdict).toBe(error === 0n ? "valid" : "invalid");
      expect(checkMath(`${radical} < ${root}`).verdict).toBe(error < 0n ? "valid" : "invalid");
    }),
    RUNS,
  );
});

it("expands products and solves linear systems as BigInt does", async () => {
  const small = fc.bigInt({ min: -30n, max: 30n });
  await fc.assert(
    fc.property(
      fc.tuple(small, small, small, small, small, small),
      fc.bigInt({ min: 0n, max: 1n }),
      ([a, b, c, d, x, y], error) => {
        const expected = error === 0n ? "valid" : "invalid";
        expect(
          checkMath(`(${a}x + ${b})(${c}x + ${d}) = ${a * c}x^2 + ${a * d + b * c + error}x + ${b * d}`).verdict,
        ).toBe(expected);
        const given = [`${a}x + ${b}y = ${a * x + b * y}`, `${c}x + ${d}y = ${c * x + d * y}`];
        const { verdict } = checkMath(`x = ${x + error}`, given);
        const fixesX = a * d !== b * c || (b === 0n && d === 0n && (a !== 0n || c !== 0n));
        expect(verdict).toBe(fixesX ? expected : "unknown");
      },
    ),
    RUNS,
  );
});

it("measures functions as Math does", async () => {
  const names = fc.constantFrom("sin", "cos", "tan", "atan", "exp", "sqrt", "cbrt", "sinh", "tanh", "log10", "log2");
  await fc.assert(
    fc.property(names, fc.integer({ min: 1, max: 40_000 }), (name, thousandths) => {
      const expected = Math[name](thousandths / 1000);
      const error = Math.abs((approximate(`${name}(${thousandths}/1000)`) ?? Number.NaN) - expected);
      expect(error).toBeLessThanOrEqual(1e-9 * Math.abs(expected));
    }),
    RUNS,
  );
});

it("never throws on a jumble of notation", async () => {
  const pieces = String.raw`0 1 2 .5 x y e i pi + - * / ^ ( ) ( ) { } | ! % ° = < ≈ ≡ , _ mod sqrt ln log sin asin gcd \frac \binom`;
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces.split(" "), " "), { maxLength: 7 }), (parts) => {
      expect(checkMath(`${parts.join("")} = x`, [parts.join(" ")]).reason).not.toBe("");
    }),
    { ...RUNS, numRuns: 2000 },
  );
});

describe.skipIf(!hasSharedData)("BIG-Bench Mistake's multistep arithmetic", () => {
  interface Row {
    task: string;
    steps: string[];
    first_mistake: number | null;
  }

  const chainOf = (step: string): string | undefined =>
    /^(?:Let's calculate|Then, the final equation is) (.*?)\.?(?: So the answer.*)?$/.exec(step)?.[1];

  /** JavaScript's own arithmetic on the sides that hold no letters. */
  function isFalse(chain: string): boolean {
    const sides = chain.split("=").filter((side) => /^[\d\s()+*-]+$/.test(side));
    const values = sides.map((side) => new Function(`return ${side.replaceAll("-", " - ")}`)() + 0);
    return new Set(values).size > 1;
  }

  it("catches the marked mistakes and refuses only false steps", () => {
    const counts = { mistakes: 0, caught: 0, sound: 0, refused: 0 };
    for (const { task, steps, first_mistake } of readSharedLines<Row>("recorded/bigbench-mistake-steps.jsonl")) {
      if (task !== "multistep_arithmetic") continue;
      for (const [place, step] of steps.slice(0, (first_mistake ?? steps.length) + 1).entries()) {
        const chain = chainOf(step) ?? step;
        const refused = checkMath(chain, []).verdict === "invalid";
        if (refused) expect(isFalse(chain), chain).toBe(true);
        counts[place === first_mistake ? "mistakes" : "sound"]++;
        if (refused) counts[place === first_mistake ? "caught" : "refused"]++;
      }
    }
    expect(counts.caught / counts.mistakes).toBeGreaterThanOrEqual(0.95);
    expect(counts).toEqual({ mistakes: 238, caught: 232, sound: 855, refused: 21 });
  });
});
