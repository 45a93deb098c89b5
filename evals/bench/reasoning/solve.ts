import { sandbox } from "../../../cli/sandbox.ts";
import { configSchema, type ProgramConfig } from "../../../src/engine/config.ts";
import { callAlone } from "../../../src/engine/core/call-alone.ts";
import { systemClock } from "../../../src/engine/core/clock.ts";
import type { JournalEntry } from "../../../src/engine/core/journal.ts";
import type { Model } from "../../../src/engine/core/model.ts";
import type { Role } from "../../../src/engine/core/role.ts";
import { RunError } from "../../../src/engine/core/stops.ts";
import type { Verification } from "../../../src/engine/core/verification.ts";
import { type Graded, gradeRun } from "../../../src/engine/grade.ts";
import type { RunResult } from "../../../src/engine/result.ts";
import { executeRun } from "../../../src/engine/run.ts";
import type { StrategyName } from "../../../src/engine/strategies/index.ts";
import { game24Problem } from "../../../src/engine/tasks/game24/problem.ts";
import { TASKS, type TaskName } from "../../../src/engine/tasks/index.ts";
import { randomProposer } from "../random-proposer.ts";
import type { Arm } from "./arms.ts";
import type { Item } from "./experiments.ts";
import { type Ask, treeOfThoughts } from "./tree-of-thoughts.ts";

const RANDOM = "random";
const THOUGHT_SAMPLING = { instruction: "", demos: [], model: null, temperature: 0.7, max_tokens: 200 };

export interface Solved extends Graded {
  answer: string | null;
  verification: Verification;
  states_visited: number;
  /** Each rejected step, with who refused it and why. */
  rejections: string[];
}

type Ending = Pick<RunResult, "status" | "stop_reason" | "answer" | "error"> &
  Pick<Solved, "verification" | "states_visited" | "rejections">;

export interface Trial {
  task: TaskName;
  arm: Arm;
  item: Item;
  model: Model;
  stopped: AbortSignal;
}

export async function solve(trial: Trial): Promise<Solved> {
  const { task, arm, item } = trial;
  const config = configOf(task, arm);
  const ending = await (arm.name === "tot" ? searchTree : runEngine)(trial, config);
  const { answer, verification, states_visited, rejections } = ending;
  const graded = gradeRun(TASKS[task], config.task, item, ending, sandbox);
  return { ...graded, answer, verification, states_visited, rejections };
}

function strategyOf({ name }: Arm): StrategyName {
  if (name === "cot-sc-equal") return "cot-sc";
  return name === "random" || name === "tot" ? "cr" : name;
}

/** The task's defaults, but with time enough that a slow machine scores as a fast one does. */
function configOf(task: TaskName, arm: Arm): ProgramConfig {
  const { name, lookahead, samples } = arm;
  return configSchema(task).parse({
    strategy: strategyOf(arm),
    call_timeout_seconds: 300,
    // The sample count bounds self-consistency, and a budget would only lose its vote.
    limits: { max_seconds: 86_400, ...(samples && { max_tokens: 10_000_000 }) },
    ...(samples && { cot_sc: { samples } }),
    ...(lookahead && { task: { lookahead } }),
    // `cot` too, or the model would rescue a stuck run with its best effort.
    ...(name === "random" && { roles: { proposer: { model: RANDOM }, cot: { model: RANDOM } } }),
  });
}

async function runEngine({ task, item, model, stopped }: Trial, config: ProgramConfig): Promise<Ending> {
  const random = randomProposer(item.number);
  const rejections: string[] = [];
  const append = ({ record }: JournalEntry): void => {
    if (record.kind !== "event" || record.event.type !== "step.rejected") return;
    const { claim, rejected_by, reason } = record.event.data;
    rejections.push(`${claim} | ${rejected_by}: ${reason}`);
  };
  const { strategy, limits } = config;
  const result = await executeRun(
    { task, problem: item.problem, config, strategy, limits, earlierRuns: [], startedAt: systemClock.now() },
    {
      models: (name) => (name === RANDOM ? random : model),
      journal: { entries: () => [], append },
      clock: systemClock,
      sandbox,
      cancelled: stopped,
    },
  );
  return { ...result, states_visited: result.usage.states_visited, rejections };
}

async function searchTree({ item, model }: Trial, config: ProgramConfig): Promise<Ending> {
  const ignore = (): void => undefined;
  const timeoutMs = config.call_timeout_seconds * 1000;
  const options = { limits: config.limits, timeoutMs, clock: systemClock, warn: ignore, observe: ignore };
  const ask: Ask = async (name, prompt) => {
    const spec = { role: plainRole(name), config: THOUGHT_SAMPLING, input: { fields: { prompt } }, model };
    return (await callAlone(spec, options)).text;
  };
  const unverified = { verification: "none" as const, rejections: [] };
  try {
    const { answer, statesVisited } = await treeOfThoughts(game24Problem.parse(item.problem), ask);
    const [status, stop_reason] = answer ? (["completed", "answered"] as const) : (["incomplete", "stuck"] as const);
    return { status, stop_reason, answer, error: null, states_visited: statesVisited, ...unverified };
  } catch (error) {
    if (!(error instanceof RunError)) throw error;
    return { status: "failed", stop_reason: "error", answer: null, error, states_visited: 0, ...unverified };
  }
}

/** Sends a prompt as it is, with a run's retries. */
function plainRole(name: Role["name"]): Role {
  return {
    name,
    defaults: THOUGHT_SAMPLING,
    expendable: [],
    stop: ["\n\nTarget:"],
    queries: () => [],
    render: (_config, { fields }) => [{ role: "user", content: String(fields.prompt) }],
    parse: ({ text }) => text,
    faultIn: () => null,
  };
}
