import "./code-block.css";
import { Check, Copy } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button } from "./button.tsx";

/** Text in a fixed-width font. `copy` names it, and adds a button that copies it. */
export function CodeBlock({ text, copy }: { text: string; copy?: string }): VNode {
  const [copied, setCopied] = useState<string>();
  return (
    <div class="code-block">
      <pre>{text}</pre>
      {copy && isSecureContext && (
        <Button
          variant="quiet"
          icon={copied === text ? Check : Copy}
          label={copied === text ? "Copied" : `Copy ${copy}`}
          onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(text))}
        />
      )}
    </div>
  );
}
