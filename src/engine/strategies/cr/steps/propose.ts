import type { Proposal, Rejection } from "../../../domain/graph.ts";
import { type Assignment, documentsOf } from "../../../domain/task.ts";
import { showRejection, showStep } from "../../../prompting/show-steps.ts";
import { assignmentFor } from "../../../prompting/step-rules.ts";
import { stepsShown } from "../../shared/trim-steps.ts";
import { offerEarlier } from "../earlier.ts";
import type { LoopState } from "../loop-state.ts";
import { type ProposerInput, proposer } from "../roles/proposer.ts";
import type { CrContext } from "../settings.ts";
import { instructive } from "./screen.ts";

/** One Proposer call. A reply that cannot be read gives no candidates. */
export async function propose(
  context: CrContext,
  state: LoopState,
  assignment: Assignment | undefined,
): Promise<Proposal[]> {
  const reading = await context.ask("propose", proposer, {
    fields: fieldsFor(context, state, assignment),
    replySchema: assignment?.replySchema,
  });
  if ("fault" in reading) {
    context.warn(reading.fault.message);
    return [];
  }
  const proposals = assignment ? asAlternatives(reading.said, assignment) : reading.said;
  const kept = proposals.slice(0, context.config.cr.candidates);
  // With no documents, nothing could check a quotation.
  const hasDocuments = documentsOf(context).length > 0;
  return hasDocuments
    ? kept
    : kept.map(({ label, candidate }) => ({ label, candidate: { ...candidate, citations: [] } }));
}

function fieldsFor(context: CrContext, state: LoopState, assignment: Assignment | undefined): ProposerInput {
  const { task, instance, config } = context;
  const problem = task.show(instance);
  const latest = (rejections: readonly Rejection[]): string[] => {
    const lines = [...new Set(rejections.map(showRejection))];
    return lines.slice(Math.max(0, lines.length - config.cr.rejections_shown));
  };
  if (assignment) {
    const tried = state.rejected.filter(
      (each) => each.rejected_by !== "screen" && sameIds(each.depends_on, assignment.extends),
    );
    return { problem, rejected_steps: latest(tried), assignment: assignment.text };
  }
  return {
    problem,
    earlier_steps: offerEarlier(context, state),
    accepted_steps: stepsShown(context, state.steps).map(showStep),
    rejected_steps: latest(instructive(state.rejected, state.steps)),
    gaps: [...state.refutations.slice(-1), ...state.gaps],
    assignment: assignmentFor(config.cr.candidates, state.steps.length + state.earlier.length > 0),
  };
}

function asAlternatives(proposals: Proposal[], assignment: Assignment): Proposal[] {
  return proposals
    .filter(({ candidate }) => assignment.isStep(candidate.claim))
    .map(({ label, candidate }) => ({ label, candidate: { ...candidate, depends_on: assignment.extends } }));
}

function sameIds(a: readonly string[], b: readonly string[]): boolean {
  return a.join() === b.join();
}
