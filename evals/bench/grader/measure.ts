import { sandbox } from "../../../cli/sandbox.ts";
import { configSchema } from "../../../src/engine/config.ts";
import type { Model } from "../../../src/engine/domain/model.ts";
import type { Task } from "../../../src/engine/domain/task.ts";
import { gradeByModel } from "../../../src/engine/grade-by-model.ts";
import { type Grade, type Graded, gradeRun } from "../../../src/engine/grade-run.ts";
import { questionOf } from "../../../src/engine/grading/by-model/question.ts";
import { graderConfig, graderLimits, graderRole } from "../../../src/engine/grading/by-model/role.ts";
import { systemClock } from "../../../src/engine/runtime/clock.ts";
import { callStandalone, outcomeOf } from "../../../src/engine/runtime/standalone-call.ts";
import { TASKS } from "../../../src/engine/tasks/index.ts";
import { wilsonInterval } from "../../../src/stats/wilson.ts";
import type { Pair } from "./pairs.ts";

export interface Tried extends Pair {
  /** The model's verdict. It is asked even where code goes first. */
  model: Graded;
  /** The grade in an evaluation with a grader, and in one without. */
  with_grader: Grade;
  without_grader: Grade;
  code_goes_first: boolean;
}

export interface Agreement {
  pairs: number;
  agreed: number;
  disagreed: number;
  /** No verdict came, or nothing could grade the pair. */
  errors: number;
  /** Wilson's, at 95%, for the share that agreed. */
  interval: [number, number];
}

const TASK: Task = TASKS.general;
const [WITH, WITHOUT] = [{ grader: {} }, {}].map((task) => configSchema("general").parse({ task }).task);
const LIMITS = graderLimits(configSchema("general").parse({}).limits);

/** Asks with the prompt that an evaluation sends, and reads the reply as it does. */
export async function tryPair(model: Model, pair: Pair): Promise<Tried> {
  const { problem, expected, answer } = pair;
  const ending = { status: "completed", stop_reason: "answered", answer, error: null } as const;
  const byCode = gradeRun(TASK, WITH, pair, ending, sandbox);
  const instance = { problem: TASK.problem.parse(problem), settings: WITH, sandbox };
  const input = byCode.question ?? questionOf(TASK, instance, { expected, answer });
  const ignore = (): void => {};
  const options = { limits: LIMITS, timeoutMs: 280_000, clock: systemClock, warn: ignore, observe: ignore };
  const spec = { role: graderRole, config: graderConfig(WITH, input), input, model };
  const graded = gradeByModel(await outcomeOf(() => callStandalone(spec, options)));
  return {
    ...pair,
    model: graded,
    with_grader: (byCode.question ? graded : byCode).grade,
    without_grader: gradeRun(TASK, WITHOUT, pair, ending, sandbox).grade,
    code_goes_first: !byCode.question,
  };
}

export function truthOf({ kind }: Pair): Grade {
  return kind === "right" ? "correct" : "wrong";
}

/** How often each way of grading agrees with the known verdicts. */
export function agreementsOf(tried: readonly Tried[]): Record<string, Agreement> {
  const byModel = ({ model }: Tried): Grade => model.grade;
  const ofKind = (wanted: Pair["kind"]): Tried[] => tried.filter(({ kind }) => kind === wanted);
  return {
    model: agreement(tried, byModel),
    model_on_right_answers: agreement(ofKind("right"), byModel),
    model_on_near_misses: agreement(ofKind("near miss"), byModel),
    model_on_far_misses: agreement(ofKind("far miss"), byModel),
    code_then_model: agreement(tried, (each) => each.with_grader),
    code_alone: agreement(tried, (each) => each.without_grader),
  };
}

function agreement(tried: readonly Tried[], gradeOf: (each: Tried) => Grade): Agreement {
  const pairs = tried.length;
  const agreed = tried.filter((each) => gradeOf(each) === truthOf(each)).length;
  const errors = tried.filter((each) => gradeOf(each) === "error").length;
  return { pairs, agreed, disagreed: pairs - agreed - errors, errors, interval: wilsonInterval(agreed, pairs) };
}
