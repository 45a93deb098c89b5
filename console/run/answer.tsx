import { LoaderCircle } from "lucide-preact";
import type { VNode } from "preact";
import type { Run } from "../../client/index.ts";
import { DRAFT_MEANINGS } from "../../src/engine/domain/draft-meanings.ts";
import { EVIDENCE_MEANINGS } from "../../src/engine/domain/evidence-meanings.ts";
import { describeReliability } from "../../src/service/calibrations/describe.ts";
import { asText, humanize } from "../lib/format.ts";
import { CodeBlock } from "../ui/code-block.tsx";
import { MathText } from "../ui/math-text.tsx";
import { Notice } from "../ui/states.tsx";
import { Warnings } from "../ui/warnings.tsx";
import { VerificationBadge } from "./labels.tsx";

const ENDINGS: Record<string, string> = {
  insufficient_information: "The problem does not give enough to decide. Add what is missing and ask again.",
  stuck: "It stopped making progress. Reword the problem, or try a stronger model.",
  cancelled: "It was cancelled. The steps accepted so far are kept.",
};
const DRAFT_TONES = { confirmed: "good", contradicted: "bad", unsettled: "warning" } as const;
const BARE_LATEX = /^[^$\n]*\\(d?frac|sqrt|pi|cdot|times|infty)[^$\n]*$/;
const SHORT_ANSWER = 80;

function Ending({ run: { stop_reason, error } }: { run: Run }): VNode | null {
  if (error)
    return (
      <Notice tone="bad" title={`The run failed: ${humanize(error.code).toLowerCase()}`}>
        {error.message}
      </Notice>
    );
  if (stop_reason === null || stop_reason === "answered") return null;
  return (
    <Notice>
      {ENDINGS[stop_reason] ?? `It reached its limit, ${stop_reason}. Raise that in a new version, or ask for less.`}
    </Notice>
  );
}

function AnswerText({ answer, output }: { answer: string; output: unknown }): VNode {
  if (output !== null || answer.includes("\n"))
    return <CodeBlock text={asText(output ?? answer, 2)} copy="the answer" />;
  const text = BARE_LATEX.test(answer) && !answer.includes("\\(") ? `$$${answer}$$` : answer;
  return (
    <p class={answer.length > SHORT_ANSWER ? undefined : "answer"}>
      <MathText text={text} />
    </p>
  );
}

export function Answer({ run }: { run: Run }): VNode {
  if (run.status === "running")
    return (
      <p class="row answer muted">
        <LoaderCircle class="spin" /> Reasoning…
      </p>
    );
  return (
    <>
      {run.answer === null ? (
        <p class="answer muted">No answer</p>
      ) : (
        <div class="stack tight">
          <AnswerText answer={run.answer} output={run.output} />
          <p class="muted">
            <VerificationBadge verification={run.verification} /> {EVIDENCE_MEANINGS[run.evidence.class]}
          </p>
          {run.reliability && <p class="muted">{describeReliability(run.reliability)}</p>}
        </div>
      )}
      {run.draft && (
        <Notice tone={DRAFT_TONES[run.draft.verdict]} title={`The draft is ${run.draft.verdict}`}>
          {DRAFT_MEANINGS[run.draft.verdict]}
        </Notice>
      )}
      {run.explanation && (
        <p class="passage">
          <MathText text={run.explanation} />
        </p>
      )}
      <Ending run={run} />
      {run.gaps.length > 0 && (
        <Notice title="What is missing">
          <ul>
            {run.gaps.map((gap, index) => (
              <li key={index}>
                <MathText text={gap} />
              </li>
            ))}
          </ul>
        </Notice>
      )}
      <Warnings warnings={run.warnings} />
    </>
  );
}
