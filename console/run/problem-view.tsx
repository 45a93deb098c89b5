import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Run } from "../../client/index.ts";
import { asText, plural } from "../lib/format.ts";
import { CodeBlock } from "../ui/code-block.tsx";
import { MathText } from "../ui/math-text.tsx";
import { partsOf } from "./problem.ts";

/** Its text is laid out only once it is opened, since a document may be long. */
function Attachment({ label, text }: { label: string; text: string }): VNode {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary class="muted small">{label}</summary>
      {open && <CodeBlock text={text} />}
    </details>
  );
}

/** What was asked, and how it was read. */
export function ProblemView({ run: { problem, instructions, context, interpreted_as } }: { run: Run }): VNode {
  const { text, choices, documents, answer_schema, ...rest } = partsOf(problem);
  return (
    <div class="stack tight problem">
      {instructions && <Attachment label="Instructions" text={instructions} />}
      {context && <Attachment label="Context" text={context} />}
      {text && (
        <p class="passage">
          <MathText text={text} />
        </p>
      )}
      {choices && (
        <ol type="A" aria-label="Choices">
          {choices.map((choice, index) => (
            <li key={index}>
              <MathText text={choice} />
            </li>
          ))}
        </ol>
      )}
      {Object.keys(rest).length > 0 && <CodeBlock text={asText(rest, 2)} />}
      {documents?.map(({ id, text }) => (
        <Attachment key={id} label={`Document ${id}, ${plural(text.length, "character")}`} text={text} />
      ))}
      {answer_schema && <Attachment label="Answer schema" text={asText(answer_schema, 2)} />}
      {interpreted_as && (
        <p class="muted small passage">
          Read as <code>{asText(interpreted_as)}</code>
        </p>
      )}
    </div>
  );
}
