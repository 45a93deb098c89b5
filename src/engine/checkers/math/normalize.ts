const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
const GREEK = { α: "alpha", β: "beta", γ: "gamma", δ: "delta", θ: "theta", λ: "lambda", μ: "mu", φ: "phi", ω: "omega" };
const SPELLED: Record<string, string> = { plus: "+", minus: "-", times: "*", "divided by": "/", equals: "=" };

/** In order: a later rule sees what the earlier ones wrote. */
const REWRITES: [RegExp, string | ((match: string) => string)][] = [
  [/\\(?:left|right|[bB]igg?[lr]?|displaystyle)(?![a-zA-Z])/g, ""],
  [/(?<=\d)(?:\{,\}|,\\!\s?|\\,)(?=\d{3}(?!\d))/g, ","],
  [/\\[()[\],;:! ]|\\q?quad|\\?\$|[€£]|^\s*&|&(?=\s*(?:[=<>≤≥≈]|\\(?:[lg]eq?|approx|equiv)\b))|(?<==\s*)&/g, " "],
  [/\s+/g, " "],
  [/^ ?(\*\*|`)(.+)\1\.? ?$/, "$2"],
  [
    /(?<![\w.,^/]|(?:frac|binom|log|sqrt|[_^]) )\d{1,3}(?:[ _]\d{3})+(?![\d/])/g,
    (digits) => digits.replace(/[ _]/g, ","),
  ],
  [/[！-～]/g, (wide) => wide.normalize("NFKC")],
  [/[₀-₉]+/g, (digits) => `_{${digits.normalize("NFKC")}}`],
  [/\b[Mm]ath\.(?!log)/g, ""],
  [/\\[lc]?dots(?![a-zA-Z])|\.{3}|⋯/g, "…"],
  [/(?<![<>!=])= ?(-?\d+\.\d+) ?… ?$/, "≈ $1"],
  [/^ ?(\d+) ?(?:\||∣|\\mid|divides) ?(\d+)\.? ?$/, "$2 ≡ 0 (mod $1)"],
  [/(?<![\w.,^])(\d+)(?: choose |C)(\d+)(?![\w.,]\w|\w)/g, "\\binom{$1}{$2}"],
  [/ (plus|minus|times|divided by|equals) /g, (words) => ` ${SPELLED[words.trim()]} `],
  [/^[^a-wyzA-Z]*$/, (text) => (/x(?!\d)|(?<![\d.])0x/.test(text) ? text : text.replace(/(?<=\d)x/g, "*"))],
  [/\\(?:text|mathrm|operatorname) ?\{ ?(mod|of|lcm|gcd|e|i) ?\}/g, " $1 "],
  [/\\(?:boxed|mathbf)(?= ?\{)/g, ""],
  [/\\[dtc](frac|binom)/g, "\\$1"],
  [/\\(frac|binom) ?(\d)/g, "\\$1{$2}"],
  [/(\\(?:frac|binom) ?\{[^{}]*\}) ?(\d)/g, "$1{$2}"],
  [/\{([^{}]*)\\choose([^{}]*)\}/g, "\\binom{$1}{$2}"],
  [/\^ ?\\circ|\^ ?\{ ?\\circ ?\}|\\degree|º|(?<=\d) ?degrees?\b/g, "°"],
  [/\\%|(?<=\d) ?percent\b/g, "%"],
  [/\*\*/g, "^"],
  [/\\(?:times|cdot|ast)(?![a-zA-Z])|[×·⋅∗]|(?<=[\d)%]) x (?= ?\d)/g, "*"],
  [/ ?(?:\\div(?![a-zA-Z])|÷) ?/g, " / "],
  [/⁄/g, "/"],
  [/[−–]/g, "-"],
  [/\\neq?(?![a-zA-Z])|\\not ?=|(?<= )!=/g, "≠"],
  [/\\le(?:q|qslant)?(?![a-zA-Z])|<=|⩽/g, "≤"],
  [/\\ge(?:q|qslant)?(?![a-zA-Z])|>=|⩾/g, "≥"],
  [/\\lt(?![a-zA-Z])/g, "<"],
  [/\\gt(?![a-zA-Z])/g, ">"],
  [/===?/g, "="],
  [/\\approx|= ?~/g, "≈"],
  [/\\equiv/g, "≡"],
  [/\\pmod ?(\{[^{}]*\}|\d+|[a-z])/g, "(mod $1)"],
  [/\\bmod|\bmodulo\b/g, " mod "],
  [/\\[lr]?vert/g, "|"],
  [/\\lfloor/g, "⌊"],
  [/\\rfloor/g, "⌋"],
  [/\\lceil/g, "⌈"],
  [/\\rceil/g, "⌉"],
  [/π/g, "\\pi "],
  [/√/g, "\\sqrt "],
  [/∛/g, "\\cbrt "],
  [/\b(log)(2|10)(?= ?\()/g, "$1_{$2}"],
  [/(?<![\d.^/] ?)(?<![\d.])(\d+) (\d+)\/(\d+)(?![\d.^])/g, "$1\\frac{$2}{$3}"],
  [/[¼½¾⅓⅔⅛⅜⅝⅞]/g, "\\frac$&"],
  [/(?<!\.)[.,;] ?$/, ""],
];

export const GREEK_NAMES: readonly string[] = Object.values(GREEK);

/** Brings the many spellings of plain text and LaTeX down to one for each symbol. */
export function normalize(text: string): string {
  return REWRITES.reduce(
    (result, [pattern, by]) => (typeof by === "string" ? result.replace(pattern, by) : result.replace(pattern, by)),
    text,
  )
    .replace(/[¼½¾⅓⅔⅛⅜⅝⅞]/g, (sign) => `{${sign.normalize("NFKD").replace("⁄", "}{")}}`)
    .replace(
      /[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+/g,
      (run) => `^{${[...run].map((sign) => "0123456789-"[SUPERSCRIPTS.indexOf(sign)]).join("")}}`,
    )
    .replace(/[αβγδθλμφω]/g, (letter) => `\\${GREEK[letter as keyof typeof GREEK]} `)
    .trim();
}
