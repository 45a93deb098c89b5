import type { VNode } from "preact";
import type { Optimization } from "../../../client/index.ts";
import { commandLine } from "../../lib/command.ts";
import { CodeBlock } from "../../ui/code-block.tsx";
import { Notice } from "../../ui/states.tsx";

/** Nothing unless the optimization waits to be resumed. */
export function HowToResume({ optimization }: { optimization: Optimization }): VNode | null {
  const { status, stop_reason, resume_command } = optimization;
  if (status !== "stopped" && status !== "interrupted") return null;
  const command = resume_command && commandLine(resume_command);
  return (
    <div class="stack tight">
      <Notice tone="warning" title={status === "stopped" ? "It stopped before its end" : "It was interrupted"}>
        {stop_reason ?? "The process that ran the search has not been heard from for over a minute."}{" "}
        {command ? "This command resumes it" : "Start its optimizer again to resume it"}, without paying twice.
      </Notice>
      {command && <CodeBlock text={command} copy="the command" />}
    </div>
  );
}
