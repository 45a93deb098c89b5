import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ModelCall, Run } from "../../client/index.ts";
import { formatDuration, humanize, plural } from "../lib/format.ts";
import { api } from "../lib/key.ts";
import { useLoad } from "../lib/use-load.ts";
import { Badge } from "../ui/badge.tsx";
import { CodeBlock } from "../ui/code-block.tsx";
import { EmptyState, Loaded, Notice } from "../ui/states.tsx";

function Call({ call }: { call: ModelCall }): VNode {
  const [open, setOpen] = useState(false);
  const { messages, reasoning, reply, usage, error } = call;
  const parts = [...messages, { role: "reasoning", content: reasoning }, { role: "reply", content: reply }];
  const time = call.duration_ms === null ? "in flight" : formatDuration(call.duration_ms);
  return (
    <details class="call" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <strong>{humanize(call.role)}</strong> <code class="muted">{call.key}</code>{" "}
        {error && <Badge tone="bad">Failed</Badge>}
        {call.truncated && <Badge tone="warning">Cut short</Badge>}
        <span class="muted small aside">
          {call.model} · {plural(usage.input_tokens + usage.output_tokens, "token")} · {time}
        </span>
      </summary>
      {open && (
        <div class="stack tight">
          {parts.map(
            ({ role, content }, index) =>
              content && (
                <div key={index}>
                  <h3>{humanize(role)}</h3>
                  <CodeBlock text={content} />
                </div>
              ),
          )}
          {error && (
            <Notice tone="bad" title={humanize(error.code)}>
              {error.message}
            </Notice>
          )}
        </div>
      )}
    </details>
  );
}

export function Transcript({ run: { id, status } }: { run: Run }): VNode {
  const calls = useLoad(() => api().runs.transcript(id), [id, status], { pollWhile: () => status === "running" });
  return (
    <Loaded load={calls}>
      {(data) =>
        data.length === 0 ? (
          <EmptyState title="No model has been called" />
        ) : (
          <div class="stack tight">
            {data.map((call) => (
              <Call key={call.key} call={call} />
            ))}
          </div>
        )
      }
    </Loaded>
  );
}
