import "./long-text.css";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { clip, oneLine } from "../../src/lib/text.ts";
import { asText } from "../lib/format.ts";

/** An item's text or JSON in a table's cell: its start, and the rest on request. */
export function LongText({ value, length = 160 }: { value: unknown; length?: number }): VNode {
  const [open, setOpen] = useState(false);
  const text = oneLine(asText(value ?? "–"));
  return (
    <>
      <div class="long-text">{open ? asText(value, 2) : clip(text, length)}</div>
      {text.length > length && (
        <button type="button" class="long-text-toggle" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? "Show less" : "Show all"}
        </button>
      )}
    </>
  );
}
