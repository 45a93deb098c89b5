import katex, { type KatexOptions } from "katex";

const OPTIONS: KatexOptions = { output: "mathml", trust: false, strict: "ignore", maxSize: 4, maxExpand: 200 };
/** Inline styles break the content security policy, and the rest could hide or cover what was written. */
const UNWANTED = / (style|mathcolor|mathbackground)="|<(mphantom|mpadded)|width="-/;

/** Fills `element` with MathML. False if the formula is better shown as it was typed. */
export function renderMath(latex: string, element: HTMLElement): boolean {
  // In LaTeX the rest of the line would vanish as a comment.
  if (/(?<!\\)%/.test(latex)) return false;
  try {
    if (UNWANTED.test(katex.renderToString(latex, OPTIONS))) return false;
    katex.render(latex, element, OPTIONS);
    return true;
  } catch {
    return false;
  }
}
