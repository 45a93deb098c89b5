import type { Candidate, Step } from "../../src/engine/domain/graph.ts";
import type { Instance, Task } from "../../src/engine/domain/task.ts";
import { showCandidate, showStep } from "../../src/engine/prompting/show-steps.ts";
import { assignmentFor } from "../../src/engine/prompting/step-rules.ts";
import { verifierInput } from "../../src/engine/strategies/cr/verify.ts";
import { plantedErrors, soundSteps } from "../search/planted-errors.ts";
import type { ScoredRun } from "../search/runner.ts";
import type { Search } from "../search/search.ts";
import type { Draft } from "./draft.ts";

/** For the Proposer, Verifier and Reporter, from the steps that a right answer rests on. */
export function loopDemos({ runner, job, best }: Search, run: ScoredRun): Draft[] {
  const steps = soundSteps(run);
  if (steps.length === 0 || !run.exchanges.some(({ role }) => role === "proposer")) return [];
  const { task } = runner;
  return [
    ...(task.assign
      ? moves(task, runner.instanceOf(run.item.problem), steps)
      : chains(steps, best.config.cr.candidates)),
    ...verdicts(run, steps, job.seed),
    ...(task.compose ? [] : reports(run, steps)),
  ];
}

/** Where the task directs the Proposer: each step, under the assignment that leads to it. */
function moves(task: Task, instance: Instance, steps: readonly Step[]): Draft[] {
  return steps.flatMap((step, index) => {
    const assignment = task.assign?.(instance, { steps: steps.slice(0, index), rejected: [], assignments: [] }, 1);
    if (!assignment || assignment.extends.join() !== step.depends_on.join()) return [];
    const input = { assignment: assignment.text };
    return [{ role: "proposer", kind: `move ${index}`, input, output: { proposed_steps: step.claim } }];
  });
}

/** The solution as a Proposer with no slip would have written it, `size` steps a reply. */
function chains(steps: readonly Step[], size: number): Draft[] {
  return Array.from({ length: Math.ceil(steps.length / size) }, (_, reply) => {
    const [earlier, offered] = [steps.slice(0, reply * size), steps.slice(reply * size, (reply + 1) * size)];
    const labels = new Map(offered.map(({ id }, index) => [id, `c${index + 1}`]));
    const lines = offered.map((step) => {
      const uses = step.depends_on.map((id) => labels.get(id) ?? id);
      const [words, ...program] = showCandidate({ ...step, depends_on: uses.length > 0 ? uses : ["none"] }).split("\n");
      const why = step.rationale && ` | why: ${step.rationale}`;
      return [`${labels.get(step.id)}: ${words}${why}`, ...program].join("\n");
    });
    return {
      role: "proposer",
      kind: reply === 0 ? "first" : "later",
      input: { accepted_steps: earlier.map(showStep), assignment: assignmentFor(size, reply > 0) },
      output: { proposed_steps: lines.join("\n") },
    };
  });
}

function verdicts(run: ScoredRun, steps: readonly Step[], seed: number): Draft[] {
  const draft = (verdict: string, candidate: Candidate, earlier: readonly Step[], reason: string): Draft => {
    const { problem, ...input } = verifierInput("", candidate, earlier).fields;
    return { role: "verifier", kind: verdict, input, output: { reason, verdict } };
  };
  const refused = run.rejections.filter(
    ({ rejected_by, depends_on }) =>
      rejected_by === "checker" && depends_on.every((id) => steps.some((step) => step.id === id)),
  );
  return [
    ...steps.map((step, index) =>
      draft("valid", step, steps.slice(0, index), `Working it out gives the same: ${step.claim}`),
    ),
    ...refused.map((each) => {
      const used = steps.filter(({ id }) => each.depends_on.includes(id));
      return draft("invalid", each, used, each.reason);
    }),
    ...plantedErrors(run, seed).map(({ wrong, earlier, sound }) =>
      draft("invalid", wrong, earlier, `Working it out gives something else: ${sound.claim}`),
    ),
  ];
}

function reports({ result }: ScoredRun, steps: readonly Step[]): Draft[] {
  const last = steps.at(-1) as Step;
  const answered: Draft = {
    role: "reporter",
    kind: "answered",
    input: { accepted_steps: steps.map(showStep) },
    output: {
      explanation: result.explanation ?? `${last.id} gives the answer.`,
      status: "answered",
      answer: result.answer ?? "",
      used_steps: steps.map(({ id }) => id).join(", "),
    },
  };
  const earlier = steps.slice(0, -1);
  // A last step may only restate the answer, and the steps before it are then enough.
  if (earlier.length === 0 || earlier.some(({ claim }) => claim.includes(result.answer ?? ""))) return [answered];
  const output = {
    explanation: "No step gives what the problem asks for yet.",
    status: "missing",
    missing: last.rationale ? `One more step: ${last.rationale}` : "The last step to the answer.",
  };
  return [answered, { role: "reporter", kind: "missing", input: { accepted_steps: earlier.map(showStep) }, output }];
}
