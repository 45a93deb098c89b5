import { hashJson } from "../../lib/json.ts";
import { withPassages } from "../documents/select.ts";
import { Halt, RunError } from "../domain/errors.ts";
import type { EngineEvent, LoopMark } from "../domain/events.ts";
import type { Step } from "../domain/graph.ts";
import { type Limits, MAX_SESSION_STEPS } from "../domain/limits.ts";
import type { Model, Models, Reply } from "../domain/model.ts";
import { configOf, type Fields, type Role, type RoleInput } from "../domain/role.ts";
import { type Instance, type Question, readReply, type Task } from "../domain/task.ts";
import type { RoleConfig, VersionConfig } from "../domain/version.ts";
import { reserveTags } from "../prompting/escape.ts";
import { injectionWarning } from "../prompting/injection-warning.ts";
import { Call, type CallEnvironment } from "../runtime/call.ts";
import type { Gate } from "../runtime/lockstep.ts";
import type { PacedSandbox } from "../runtime/paced-sandbox.ts";

/** What a role said, or why it could not be used. The strategy decides whether that ends the run. */
export type Reading<Output> = { said: Output } | { fault: RunError };

/** A run that came before in the session. */
export interface EarlierRun {
  id: string;
  /** As its roles saw it. */
  problem: string;
  /** It had this run's problem, settings and Verifiers. */
  isSame: boolean;
  steps: readonly Step[];
}

/** The options of a scope, such as a branch or a round. Inner scopes inherit them. */
export interface ScopeOptions {
  /** Added to its events. */
  mark?: LoopMark;
  /** Added to the input of every role but the Verifier and the Reporter. */
  extraInputs?: Fields;
  gate?: Gate | undefined;
  /** A call that fails gives a fault, as an unreadable reply does, instead of ending the run. */
  survivesFailures?: boolean | undefined;
}

/** What all the scopes of one run share. */
export interface RunScope<Settings = unknown> extends CallEnvironment, Question {
  config: VersionConfig & Settings;
  /** The tags that text may not open or close in any prompt. */
  reservedTags: readonly string[];
  /** Prompts tell of the helpers and outline long tables. Versions in `steps` mode keep the prompts that they had. */
  guidesPrograms: boolean;
  models: Models;
  paced: PacedSandbox;
  earlierRuns: readonly EarlierRun[];
  /** The number of steps in the whole session, which gives the next step its id. */
  stepCount: number;
}

/**
 * Everything that a strategy can do: ask a role, run a check, emit an event. Each is journalled under a key, so it
 * happens only once even if the run is restarted.
 */
export class Context<Settings = unknown> {
  readonly task: Task;
  readonly instance: Instance;
  readonly sent: unknown;
  readonly config: VersionConfig & Settings;
  readonly limits: Limits;
  readonly guidesPrograms: boolean;
  readonly earlierRuns: readonly EarlierRun[];
  readonly #run: RunScope<Settings>;
  readonly #path: string;
  readonly #options: ScopeOptions;

  constructor(run: RunScope<Settings>, path = "", limits = run.limits, options: ScopeOptions = {}) {
    this.task = run.task;
    this.instance = run.instance;
    this.sent = run.sent;
    this.config = run.config;
    this.limits = limits;
    this.guidesPrograms = run.guidesPrograms;
    this.earlierRuns = run.earlierRuns;
    this.#run = run;
    this.#path = path;
    this.#options = options;
  }

  scope(name: string, { mark, extraInputs, ...rest }: ScopeOptions = {}): Context<Settings> {
    const outer = this.#options;
    const options = {
      ...outer,
      ...rest,
      mark: { ...outer.mark, ...mark },
      extraInputs: { ...outer.extraInputs, ...extraInputs },
    };
    return new Context(this.#run, `${this.#path}${name}/`, this.limits, options);
  }

  /** The inputs that this scope's branch and round add to each role's own. */
  get extraInputs(): Fields {
    return this.#options.extraInputs ?? {};
  }

  /** A model of the deployment by its name, or the default model for null. */
  model(name: string | null): Model {
    return this.#run.models(name);
  }

  /** The same context with a lower `max_iterations`. The run's own cap is never raised. */
  withIterationCap(cap: number): Context<Settings> {
    const max_iterations = Math.min(cap, this.limits.max_iterations);
    return new Context(this.#run, this.#path, { ...this.limits, max_iterations }, this.#options);
  }

  async ask<Input extends Fields, Output>(
    key: string,
    role: Role<Input, Output>,
    input: RoleInput<Input>,
    overrides: Partial<RoleConfig> = {},
  ): Promise<Reading<Output>> {
    const config = { ...configOf(this.config, role), ...overrides };
    const model = this.#run.models(config.model);
    const { extraInputs, gate, survivesFailures } = this.#options;
    const withExtras = role.isJudge ? input : { ...input, fields: { ...extraInputs, ...input.fields } };
    const selection = { outlinesTables: this.guidesPrograms, warn: this.#run.warn };
    const shown = withPassages(withExtras, role, this.task.documentSet?.(this.instance), selection);
    const instructed = role.writesAnswer ? { ...shown, instructions: this.task.instructions } : shown;
    const escaping = reserveTags(role, this.#run.reservedTags);
    const call = new Call(this.#run, { key: this.#path + key, role: escaping, config, input: instructed, model });
    const send = (): Promise<Reply | RunError> => (survivesFailures ? call.reply().catch(keepFailure) : call.reply());
    const reply = await (gate ? gate(send) : send());
    if (reply instanceof RunError) return { fault: reply };
    const said = readReply(this.task, role, reply, config);
    return said === null ? { fault: faultOf(reply, role.name, call.maxTokens) } : { said };
  }

  /**
   * Runs `decide` once and journals its result. `subject` is its input, so that a replay with another input is noticed.
   * Throws `Halt` where a limit stops its programs.
   */
  check<Result>(key: string, subject: unknown, decide: () => Result): Result {
    const { replay } = this.#run;
    const entry = { key: this.#path + key, hash: hashJson(subject) };
    replay.begin(entry.key);
    const recorded = replay.read(entry.key, entry.hash);
    if (recorded?.kind === "check") return recorded.result as Result;
    if (recorded?.kind === "halt") throw new Halt(recorded.reason);
    try {
      const result = decide();
      const sandbox_steps = this.#run.paced.newSteps();
      replay.write({ ...entry, record: { kind: "check", result, ...(sandbox_steps > 0 && { sandbox_steps }) } });
      return result;
    } catch (error) {
      if (error instanceof Halt) replay.write({ ...entry, record: { kind: "halt", reason: error.reason } });
      throw error;
    }
  }

  emit(key: string, unmarked: EngineEvent): void {
    const event = { ...unmarked, data: { ...unmarked.data, ...this.#options.mark } } as EngineEvent;
    const { replay } = this.#run;
    const entry = { key: this.#path + key, hash: event.type };
    replay.begin(entry.key);
    if (!replay.read(entry.key, entry.hash)) replay.write({ ...entry, record: { kind: "event", event } });
  }

  warn(message: string): void {
    this.#run.warn(message);
  }

  /** Adds a warning if `text`, which is someone else's, reads as an instruction to the model. */
  warnOfInjection(place: string, text: string): void {
    const warning = injectionWarning(place, text, this.#run.reservedTags);
    if (warning) this.warn(warning);
  }

  nextStepId(): string {
    if (this.#run.stepCount >= MAX_SESSION_STEPS) throw new Halt("max_session_steps");
    return `s${++this.#run.stepCount}`;
  }
}

function keepFailure(error: unknown): RunError {
  if (error instanceof RunError && error.code !== "engine_changed") return error;
  throw error;
}

function faultOf(reply: Reply, role: string, maxTokens: number): RunError {
  if (!reply.truncated) {
    return new RunError("reply_unreadable", `The ${role} reply did not follow its format. The transcript has it.`);
  }
  const advice = reply.thinking_tokens
    ? `The model spent about ${reply.thinking_tokens} of them thinking. Lower roles.${role}.effort, or raise roles.${role}.max_tokens or the model's context.`
    : `Raise roles.${role}.max_tokens, or the model's thinking_tokens.`;
  return new RunError("reply_truncated", `The ${role} reply was cut off at its token cap of ${maxTokens}. ${advice}`);
}
