import { LoaderCircle } from "lucide-preact";
import type { VNode } from "preact";
import type { Run } from "../../client/index.ts";
import { DRAFT_MEANINGS } from "../../src/engine/domain/draft-meanings.ts";
import { explainEvidence } from "../../src/engine/domain/evidence-meanings.ts";
import { describeReliability } from "../../src/service/calibrations/describe.ts";
import { asText } from "../lib/format.ts";
import { CodeBlock } from "../ui/code-block.tsx";
import { MathText } from "../ui/math-text.tsx";
import { Notice } from "../ui/states.tsx";
import { Warnings } from "../ui/warnings.tsx";
import { Ending } from "./ending.tsx";
import { VerificationBadge } from "./labels.tsx";

const DRAFT_TONES = { confirmed: "good", contradicted: "bad", unsettled: "warning" } as const;
const BARE_LATEX = /^[^$\n]*\\(d?frac|sqrt|pi|cdot|times|infty)[^$\n]*$/;
const SHORT_ANSWER = 80;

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
            <VerificationBadge verification={run.verification} /> {explainEvidence(run)}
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
      <Warnings warnings={run.warnings} />
    </>
  );
}
