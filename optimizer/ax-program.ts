import {
  type AxAIService,
  AxMockAIService,
  type AxOptimizableComponent,
  AxProgram,
  type AxProgrammable,
  type AxProgramTrace,
} from "@ax-llm/ax";
import type { ProgramConfig } from "../src/engine/config.ts";
import type { RoleName } from "../src/engine/strategies/registry.ts";
import { type Harvested, harvest } from "./demos/harvest.ts";
import type { Solver } from "./search/alone.ts";
import { withRole } from "./search/edit.ts";
import type { ScoredRun } from "./search/runner.ts";
import type { Search } from "./search/search.ts";
import type { Example } from "./workbench.ts";

/** ax's optimizers insist on a service. None is called: every call goes through the engine, which meters it. */
export const NO_AI = new AxMockAIService<string>({ shouldError: true }) as AxAIService;

interface Part {
  /** The role whose instruction ax may change. */
  role?: RoleName;
  /** The role that runs, where it is not the whole version. */
  alone?: Solver | undefined;
}

/** A version as an ax program, for `train` items. */
export class VersionProgram extends AxProgram<Example, ScoredRun> {
  readonly #search: Search;
  readonly #role: RoleName | undefined;
  readonly #alone: Solver | undefined;
  readonly #failures: unknown[] = [];
  #config: ProgramConfig;
  #demos: Harvested[] = [];

  constructor(search: Search, config: ProgramConfig, { role, alone }: Part) {
    super("problem:json -> answer:string");
    this.#search = search;
    this.#config = config;
    this.#role = role;
    this.#alone = alone;
  }

  /** The optimizers' type also asks for streaming, which they never use. */
  get program(): AxProgrammable<Example, never> {
    return this as unknown as AxProgrammable<Example, never>;
  }

  forward(_ai: AxAIService, item: Example): Promise<ScoredRun> {
    return this.watch(this.#run(item));
  }

  async #run(item: Example): Promise<ScoredRun> {
    const run = await this.#search.runOnTrain(this.#config, item, this.#alone);
    this.#demos = run.correct && !this.#role ? harvest(this.#search, run) : [];
    return run;
  }

  /** ax swallows errors, and would take a provider's for a wrong answer. The first is kept for `throwIfFailed`. */
  watch<Result>(work: Promise<Result>): Promise<Result> {
    return work.catch((error: unknown) => {
      this.#failures.push(error);
      throw error;
    });
  }

  throwIfFailed(): void {
    if (this.#failures.length > 0) throw this.#failures[0];
  }

  /** The latest run's demos, under their roles' names. */
  override getTraces(): AxProgramTrace<Example, ScoredRun>[] {
    return this.#demos.map((trace) => ({ programId: trace.role, trace })) as unknown as AxProgramTrace<
      Example,
      ScoredRun
    >[];
  }

  /** Bootstrapping offers every other example as a demo, and those are no role's. */
  override setDemos(): void {}

  override getOptimizableComponents(): AxOptimizableComponent[] {
    const key = this.#role;
    return key ? [{ key, kind: "instruction", current: this.#config.roles[key].instruction }] : [];
  }

  override applyOptimizedComponents(updates: Readonly<Record<string, string>>): void {
    const instruction = this.#role && updates[this.#role];
    if (this.#role && instruction !== undefined) this.#config = withRole(this.#config, this.#role, { instruction });
  }
}
