/** Rewrites the operators and brackets that people, models and LaTeX use as plain ASCII. */
export function plainArithmetic(text: string): string {
  return text
    .replace(/\\[dt]?frac\s?\{([^{}]*)\}\s?\{([^{}]*)\}/g, "(($1)/($2))")
    .replace(/\\(?:times|cdot)|[×✕⋅·∗]|(?<=[\d)] ?)[xX](?= ?[\d(])/g, "*")
    .replace(/\\div|[÷∕⁄]/g, "/")
    .replace(/[−–—]/g, "-")
    .replace(/\\(?:left|right|boxed|[,;!()[\]])|[$`]/g, "")
    .replace(/[[{]/g, "(")
    .replace(/[\]}]/g, ")")
    .replace(/\s+/g, " ")
    .trim();
}
