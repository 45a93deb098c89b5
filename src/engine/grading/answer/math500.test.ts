import { describe, expect, test } from "vitest";
import { hasSharedData, readSharedLines } from "../../../../test/support/shared-data.ts";
import { gradeMath } from "./index.ts";

function plainText(latex: string): string {
  return latex
    .replace(/\\begin\{pmatrix\} (.*) \\end\{pmatrix\}/, (_, body: string) => {
      const rows = body.split(" \\\\ ");
      return `[${rows.map((row) => (row.includes("&") ? `[${row.replaceAll(" &", ",")}]` : row)).join(", ")}]`;
    })
    .replace(/\\left|\\right|\\! ?|\\(?=[${}])/g, "")
    .replace(/\\(?:text|mbox)\{([^}]*)\}/g, "$1")
    .replace(/\\sqrt(?:\{(\d+)\}|(\d))/g, "sqrt($1$2)")
    .replace(/(\d?) ?\\d?frac ?(?:\{([^{}]*)\}|(\d))(?:\{([^{}]*)\}|(\d))/g, (_, whole, a, b, c, d) => {
      const part = (text: string): string => (/[-+]/.test(text) ? `(${text})` : text);
      return `${whole && `${whole} `}${part(a ?? b)}/${part(c ?? d)}`;
    })
    .replace("^\\circ", " degrees")
    .replaceAll("\\infty", "infinity")
    .replace(/\\cup/, "U")
    .replace(/\\pm/, "+/-")
    .replace(/_\{(\d)\}/, "_$1")
    .replaceAll("\\", "");
}

/** Null where the answer is no integer or fraction. */
function asFraction(latex: string): [number, number] | null {
  const [, top, bottom = "1"] = /^(-?\d+)(?:\/(\d+))?$/.exec(plainText(latex)) ?? [];
  return top ? [Number(top), Number(bottom)] : null;
}

/** Each gives null where it does not apply. */
const REWRITES: Record<string, (latex: string) => string | null> = {
  "plain text": plainText,
  boxed: (latex) => `So we get $\\boxed{${latex}}$.`,
  decimals: (latex) => {
    const [top, bottom] = asFraction(latex) ?? [];
    if (top === undefined || !bottom) return null;
    return bottom === 1 ? `${top}.0` : String(Number((top / bottom).toPrecision(10)));
  },
  "unreduced fractions": (latex) => {
    const [top, bottom] = asFraction(latex) ?? [];
    return top === undefined || !bottom ? null : `${top * 3}/${bottom * 3}`;
  },
  units: (latex) =>
    /^[-\d./ ]+$|^[\d ]*(?:sqrt\(\d+\)|pi)$/.test(plainText(latex)) ? `${plainText(latex)} square units` : null,
  "a sentence, in plain text": (latex) => `Therefore, the value we want is ${plainText(latex)}.`,
  "a sentence, in LaTeX": (latex) => `Putting it together gives $${latex}$ in the end.`,
};

/** The answer with each digit raised, each sign turned, and a minus put before a number. */
function changed(latex: string): string[] {
  const changes = [...latex.matchAll(/\d|[-+]/g)].flatMap(({ 0: mark, index }) => {
    const other = { "-": "+", "+": "-" }[mark] ?? String(mark === "9" ? 8 : Number(mark) + 1);
    return latex.slice(0, index) + other + latex.slice(index + 1);
  });
  return /^(?:[1-9]|\\d?frac|\\sqrt)/.test(latex) && !latex.includes("\\pm") ? [...changes, `-${latex}`] : changes;
}

describe.skipIf(!hasSharedData).each(Object.entries(REWRITES))("MATH-500's answers as %s", (name, rewrite) => {
  test("grade equal, and never with a digit or sign changed", () => {
    const answers = readSharedLines<{ answer: string }>("native/math500-test.jsonl").map(({ answer }) => answer);
    const graded = (variants: (latex: string) => string[]): { text: string; answer: string; isEqual: boolean }[] =>
      answers.flatMap((answer) =>
        variants(answer)
          .flatMap((variant) => rewrite(variant) ?? [])
          .map((text) => ({ text, answer, isEqual: gradeMath(text, answer).verdict === "valid" })),
      );
    const [right, wrong] = [graded((latex) => [latex]), graded(changed)];
    const missed = right.filter(({ isEqual }) => !isEqual);
    const passed = wrong.filter(({ isEqual }) => isEqual);
    console.info(
      `${name}: ${right.length - missed.length} of ${right.length} equal; changed, ${passed.length} of ${wrong.length}`,
      ...missed.map(({ text }) => `\n  missed ${text}`),
    );
    expect(missed.length / right.length).toBeLessThanOrEqual(0.05);
    expect(wrong.length).toBeGreaterThan(right.length);
    expect(passed).toEqual([]);
  });
});
