import type { CairnClient, NewRun, Program, Run, Version } from "../../client/index.ts";
import { workedProblems } from "../../evals/generators/worked-problems.ts";
import type { Task } from "../../src/engine/domain/task.ts";
import { gradeRun } from "../../src/engine/grade-run.ts";
import { TASKS } from "../../src/engine/tasks/index.ts";
import { type KnownCase, sampleCases, soundCases } from "../../src/verifier-scoring/cases.ts";
import { readLabelled, UnreadableLabels } from "../../src/verifier-scoring/labelled.ts";
import { plantedPairs } from "../../src/verifier-scoring/plant.ts";
import { readText } from "../read-text.ts";
import { sandbox } from "../sandbox.ts";
import { UserError } from "../user-error.ts";

export interface Source {
  name: string;
  cases: KnownCase[];
}

/** The version whose Verifier is scored. */
export interface Subject {
  client: CairnClient;
  program: Program;
  version: Version;
}

export interface SourceOptions {
  file?: string[];
  dataset?: string;
  planted?: number;
  limit?: number;
  seed: number;
}

const DEFAULT_LIMIT = 200;
const DEFAULT_PLANTED = 50;
/** Each costs a whole run, so the search for steps gives up after this many that bring none. */
const MAX_FRUITLESS_RUNS = 10;

export async function gatherSources(subject: Subject, options: SourceOptions): Promise<Source[]> {
  const { file: paths = [], dataset, seed, limit = DEFAULT_LIMIT } = options;
  const files = paths.map(readFile);
  for (const file of files) assertSuits(subject.program, file);
  const sources = files.map(({ name, cases }) => ({ name, cases: sampleCases(cases, limit, seed) }));
  if (dataset !== undefined) return [...sources, await fromDataset(subject, dataset, Math.ceil(limit / 2), seed)];

  const planted = options.planted ?? (files.length === 0 ? DEFAULT_PLANTED : 0);
  if (planted === 0) return sources;
  const count = Math.min(planted, Math.ceil((options.limit ?? Number.POSITIVE_INFINITY) / 2));
  const name = `errors planted in ${files.length > 0 ? "the files' sound steps" : "generated word problems"}`;
  const sound = files.length > 0 ? files.flatMap(({ cases }) => cases) : workedProblems(count, seed);
  const source = { name, cases: plantedPairs(sound, count, seed) };
  if (source.cases.length === 0) throw new UserError("No sound step of the files has arithmetic to plant an error in.");
  assertSuits(subject.program, source);
  return [...sources, source];
}

function readFile(path: string): Source {
  try {
    return { name: path, cases: readLabelled(readText(path)) };
  } catch (error) {
    throw error instanceof UnreadableLabels ? new UserError(`Cannot read ${path}. ${error.message}`) : error;
  }
}

/** Before any call is paid for. */
function assertSuits(program: Program, { name, cases }: Source): void {
  const task: Task = TASKS[program.task];
  for (const problem of new Set(cases.map((each) => each.problem))) {
    const [issue] = task.problem.safeParse(problem).error?.issues ?? [];
    if (!issue) continue;
    throw new UserError(
      `The task ${program.task} cannot read a problem of ${name}. ${issue.message} ` +
        "Give its own problems with --dataset or --file.",
    );
  }
}

/** Solves items until the steps behind right answers give `count` pairs. */
async function fromDataset(subject: Subject, name: string, count: number, seed: number): Promise<Source> {
  const { client, program } = subject;
  const { version, config } = subject.version;
  const { task } = await client.datasets.get(name);
  if (task !== program.task) {
    throw new UserError(
      `The dataset ${name} is of the task ${task}, and the program ${program.name} of ${program.task}.`,
    );
  }
  const cases: KnownCase[] = [];
  let fruitless = 0;
  let runs = 0;
  let last = "It has no items.";
  for (const item of await client.datasets.items(name, "all", count * MAX_FRUITLESS_RUNS)) {
    const run = await solve(client, { program: program.name, version, strategy: "cr", problem: item.problem });
    const { grade, reason } = gradeRun(TASKS[task], config.task, item, run, sandbox);
    const sound = grade === "correct" ? soundCases(item.problem, run.steps) : [];
    const pairs = plantedPairs(sound, count - cases.length / 2, seed + runs++);
    cases.push(...pairs);
    last = grade === "correct" ? "The last run's steps had no arithmetic." : `The last run was not right. ${reason}`;
    fruitless = pairs.length > 0 ? 0 : fruitless + 1;
    if (cases.length >= 2 * count || fruitless >= MAX_FRUITLESS_RUNS) break;
  }
  if (cases.length === 0) throw new UserError(`The dataset ${name} gave no sound step to plant an error in. ${last}`);
  return { name: `errors planted in ${runs} runs on ${name}`, cases };
}

/** Follows the run's events, because a run may outlast a waiting request. */
async function solve({ runs }: CairnClient, request: NewRun): Promise<Run> {
  let run = await runs.create({ ...request, background: true }, { idempotencyKey: crypto.randomUUID() });
  for await (const event of runs.events(run.id)) if (event.type === "run.finished") run = event.data;
  return run;
}
