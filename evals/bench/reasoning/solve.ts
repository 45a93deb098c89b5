import { sandbox } from "../../../cli/sandbox.ts";
import { configSchema, type ProgramConfig } from "../../../src/engine/config.ts";
import { RunError } from "../../../src/engine/domain/errors.ts";
import type { EvidenceClass } from "../../../src/engine/domain/evidence.ts";
import type { Model, Reply } from "../../../src/engine/domain/model.ts";
import type { Role } from "../../../src/engine/domain/role.ts";
import type { Task } from "../../../src/engine/domain/task.ts";
import type { Verification } from "../../../src/engine/domain/verification.ts";
import type { RoleConfig } from "../../../src/engine/domain/version.ts";
import { type Graded, gradeRun } from "../../../src/engine/grade-run.ts";
import { newProgramConfig } from "../../../src/engine/new-program.ts";
import type { RunResult } from "../../../src/engine/result.ts";
import { executeRun } from "../../../src/engine/run.ts";
import { systemClock } from "../../../src/engine/runtime/clock.ts";
import type { JournalEntry } from "../../../src/engine/runtime/journal.ts";
import { callStandalone } from "../../../src/engine/runtime/standalone-call.ts";
import { cotRole } from "../../../src/engine/strategies/cot/role.ts";
import { game24Problem } from "../../../src/engine/tasks/game24/problem.ts";
import { TASKS, type TaskName } from "../../../src/engine/tasks/index.ts";
import type { JsonObject } from "../../../src/lib/json.ts";
import { mergePatch } from "../../../src/lib/merge-patch.ts";
import { randomProposer } from "../random-proposer.ts";
import type { Arm, ArmName } from "./arms.ts";
import type { Item } from "./experiments.ts";
import { gradeWithScale } from "./tatqa.ts";
import { type Ask, treeOfThoughts } from "./tree-of-thoughts.ts";

const RANDOM = "random";
const THOUGHT_SAMPLING = { instruction: "", demos: [], model: null, temperature: 0.7, max_tokens: 200 };

export interface Solved extends Graded {
  answer: string | null;
  verification: Verification;
  evidence: EvidenceClass;
  states_visited: number;
  /** Each rejected step, with who refused it and why. */
  rejections: string[];
}

type Ending = Pick<RunResult, "status" | "stop_reason" | "answer" | "error"> &
  Pick<Solved, "verification" | "evidence" | "states_visited" | "rejections">;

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
  const play = arm.name === "tot" ? searchTree : arm.name === "two-line" ? askTwoLines : runEngine;
  const ending = await play(trial, config);
  const { answer, verification, evidence, states_visited, rejections } = ending;
  const graded =
    item.scale === undefined || answer === null
      ? gradeRun(TASKS[task], config.task, item, ending, sandbox)
      : gradeWithScale(answer, String(item.expected), item.scale);
  return { ...graded, answer, verification, evidence, states_visited, rejections };
}

/** What each arm changes in a new program. */
const PATCHES: Record<ArmName, JsonObject> = {
  cot: { strategy: "cot" },
  "two-line": {},
  pal: { strategy: "pal" },
  "cot-sc": { strategy: "cot-sc" },
  "cot-sc-equal": { strategy: "cot-sc" },
  // `cot` too, or the model would rescue a stuck run with its best effort.
  random: { strategy: "cr", roles: { proposer: { model: RANDOM }, cot: { model: RANDOM } } },
  cr: { strategy: "cr" },
  "cr-blind": { strategy: "cr", cr: { on_dispute: "blind" } },
  "cr-build": { strategy: "cr", cr: { on_dispute: "build" } },
  "cr-verify": { strategy: "cr", cr: { on_dispute: "verify" } },
  "cr-steps": { strategy: "cr", cr: { mode: "steps" } },
  auto: { strategy: "auto" },
  tot: {},
};

/** A new program's defaults, but with time enough that a slow machine scores as a fast one does. */
function configOf(task: TaskName, { name, lookahead, samples }: Arm): ProgramConfig {
  const common = {
    call_timeout_seconds: 300,
    // The sample count bounds self-consistency, and a budget would only lose its vote.
    limits: { max_seconds: 86_400, ...(samples && { max_tokens: 10_000_000 }) },
    ...(samples && { cot_sc: { samples } }),
    ...(lookahead && { task: { lookahead } }),
  };
  return configSchema(task).parse([common, PATCHES[name]].reduce(mergePatch, newProgramConfig(task)));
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
  return { ...result, evidence: result.evidence.class, states_visited: result.usage.states_visited, rejections };
}

function searchTree(trial: Trial, config: ProgramConfig): Promise<Ending> {
  const ask: Ask = async (name, prompt) => (await askStandalone(trial, config, name, prompt, THOUGHT_SAMPLING)).text;
  return outsideEngine(treeOfThoughts(game24Problem.parse(trial.item.problem), ask));
}

/** The shortest prompt for a chain of thought, which Cairn's own must not fall behind. */
function askTwoLines(trial: Trial, config: ProgramConfig): Promise<Ending> {
  const task: Task = TASKS[trial.task];
  const problem = task.show({ problem: task.problem.parse(trial.item.problem), settings: config.task, sandbox });
  const prompt = `${problem}\nSolve it step by step. End with a last line \`Answer: <number>\`.`;
  const asked = askStandalone(trial, config, "cot", prompt, config.roles.cot);
  return outsideEngine(asked.then((reply) => ({ answer: cotRole.parse(reply)?.answer ?? null, statesVisited: 1 })));
}

function askStandalone(
  { model }: Trial,
  config: ProgramConfig,
  name: string,
  prompt: string,
  sampling: RoleConfig,
): Promise<Reply> {
  const ignore = (): void => undefined;
  const timeoutMs = config.call_timeout_seconds * 1000;
  const options = { limits: config.limits, timeoutMs, clock: systemClock, warn: ignore, observe: ignore };
  return callStandalone({ role: plainRole(name), config: sampling, input: { fields: { prompt } }, model }, options);
}

async function outsideEngine(search: Promise<{ answer: string | null; statesVisited: number }>): Promise<Ending> {
  const unverified = { verification: "none" as const, rejections: [] };
  try {
    const { answer, statesVisited } = await search;
    const [status, stop_reason] = answer ? (["completed", "answered"] as const) : (["incomplete", "stuck"] as const);
    const evidence = answer ? "one_solution" : "no_answer";
    return { status, stop_reason, answer, error: null, evidence, states_visited: statesVisited, ...unverified };
  } catch (error) {
    if (!(error instanceof RunError)) throw error;
    const failed = { status: "failed", stop_reason: "error", answer: null, evidence: "no_answer" } as const;
    return { ...failed, error, states_visited: 0, ...unverified };
  }
}

/** Sends a prompt as it is, with a run's retries. */
function plainRole(name: string): Role {
  return {
    name,
    isJudge: false,
    writesAnswer: true,
    tags: [],
    outputs: [],
    defaults: THOUGHT_SAMPLING,
    expendable: [],
    stop: ["\n\nTarget:"],
    queries: () => [],
    render: (_config, { fields }) => [{ role: "user", content: String(fields.prompt) }],
    parse: ({ text }) => text,
    faultIn: () => null,
  };
}
