import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { splitMath } from "../lib/split-math.ts";

function Formula({ latex, text }: { latex: string; text: string }): VNode {
  const target = useRef<HTMLSpanElement>(null);
  const [rendered, setRendered] = useState(false);
  useEffect(() => {
    // KaTeX is larger than the rest of the console. Until it arrives, or if it cannot, the text stands.
    import("../lib/render-math.ts").then(
      ({ renderMath }) => setRendered(target.current !== null && renderMath(latex, target.current)),
      () => {},
    );
  }, [latex]);
  return (
    <span class={rendered ? "formula" : undefined} title={text}>
      <span ref={target} />
      {!rendered && text}
    </span>
  );
}

/** A user's or a model's text, with its line breaks kept and its LaTeX set as mathematics. */
export function MathText({ text }: { text: string }): VNode {
  return (
    <span class="prose">
      {splitMath(text).map(({ text, latex }, index) =>
        latex ? <Formula key={`${index} ${text}`} latex={latex} text={text} /> : text,
      )}
    </span>
  );
}
