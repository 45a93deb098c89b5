import { oneLine } from "../../../../lib/text.ts";
import type { ReportEventData } from "../../../domain/events.ts";
import { isFromOtherProblem, withAncestors } from "../../../domain/graph.ts";
import { type Outcome, outcome } from "../../../domain/outcome.ts";
import { outlineOf } from "../../../prompting/reply-schema.ts";
import { showStep } from "../../../prompting/show-steps.ts";
import { breaksSchema, finishWithAnswer, retryOnSchemaError } from "../../shared/finish.ts";
import { stepsShown } from "../../shared/trim-steps.ts";
import type { LoopState } from "../loop-state.ts";
import { type Report, reporter, reportSchema } from "../roles/reporter.ts";
import type { CrContext } from "../settings.ts";
import { requireLastStep } from "./last-step.ts";

/** More steps would not mend the shape of an answer, so the Reporter is asked again at once. */
const SCHEMA_RETRIES = 2;
const REFUTATIONS_SHOWN = 6;

/** Tries to end the loop from the graph as it stands. Null sends it on, with what is missing noted in `state`. */
export function report(context: CrContext, state: LoopState): Promise<Outcome | null> {
  const attempt = async (scope: CrContext): Promise<Outcome | null> => {
    const draft = scope.task.compose ? compose(scope, state) : await askReporter(scope, state);
    return draft && conclude(scope, state, draft);
  };
  return retryOnSchemaError(context, attempt, SCHEMA_RETRIES);
}

/** Announces a report, and ends the loop where it stands up to its checks or breaks its schema. */
export function conclude(context: CrContext, state: LoopState, draft: Report): Outcome | null {
  const announce = (data: ReportEventData): void => context.emit("report/created", { type: "report.created", data });
  const { explanation } = draft;

  if (draft.status !== "answered") {
    announce({ status: draft.status, answer: null, gaps: draft.gaps, step_ids: [] });
    state.gaps = draft.gaps.map(oneLine);
    if (draft.status === "missing") return null;
    return outcome("insufficient_information", { explanation, gaps: draft.gaps, steps: state.steps });
  }

  // The answer may rest on another problem's step only through a step that the Verifier accepted for this one.
  const cited = draft.stepIds.filter((id) => state.steps.some((step) => step.id === id && !isFromOtherProblem(step)));
  const steps = withAncestors(state.steps, cited);
  const settled = finishWithAnswer(context, draft.answer, { explanation, confidence: draft.confidence, steps });
  const status = settled.answer === null ? "refuted" : "answered";
  announce({ status, answer: settled.answer ?? draft.answer, gaps: settled.gaps, step_ids: steps.map(({ id }) => id) });
  if (status === "answered") return settled;
  state.gaps = [];
  state.refutations.push(...settled.gaps.map(oneLine));
  return breaksSchema(settled) ? settled : null;
}

function compose(context: CrContext, { steps }: LoopState): Report | null {
  const composed = context.check(
    "compose",
    steps.length,
    () => context.task.compose?.(context.instance, steps) ?? null,
  );
  return composed && { status: "answered", ...composed, confidence: null };
}

async function askReporter(context: CrContext, state: LoopState): Promise<Report | null> {
  const outline = outlineOf(context.task.answerSchema?.(context.instance));
  const reading = await context.ask("report", reporter, {
    fields: {
      problem: context.task.show(context.instance),
      accepted_steps: stepsShown(context, state.steps).map(showStep),
      gaps: [...new Set(state.refutations)].slice(-REFUTATIONS_SHOWN),
    },
    replySchema: outline ? reportSchema(outline) : undefined,
  });
  if ("said" in reading) {
    return context.config.cr.check_last_step ? requireLastStep(context, reading.said, state.steps) : reading.said;
  }
  context.warn(reading.fault.message);
  return null;
}
