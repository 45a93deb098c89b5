import type { TableCutShort } from "../../../documents/long-tables.ts";
import { Halt, isUnreadable, RunError } from "../../../domain/errors.ts";
import type { Method, WrittenSolution } from "../../../domain/solution.ts";
import { sameAnswer } from "../../../grading/same-answer.ts";
import { keepHalt } from "../../../runtime/waves.ts";
import { guideFor } from "../../pal/guides.ts";
import { ignoresTable, tableForPrograms } from "../../pal/whole-table.ts";
import { givenNumbers, numbersIn, resultOf } from "../../shared/numbers.ts";
import type { CrContext } from "../settings.ts";
import type { Numbered } from "./accumulate.ts";
import { type Feedback, kindOf, propose } from "./propose.ts";
import { type Failure, type Screened, screen, type Written } from "./screen.ts";

/** What came of asking for a solution. */
export type Response = Written | RunError | Halt;

/** What all of a run's branches and rounds share: `cr.max_solutions` bounds them together. */
export interface Pool {
  asked: number;
  solutions: WrittenSolution[];
}

/** The solutions that one loop has asked for, and what became of each. */
export class Attempts {
  readonly solutions: Numbered[] = [];
  readonly faults: RunError[] = [];
  /** The limit, or the provider's failure, after which nothing more should be asked. */
  stop: Halt | RunError | null = null;
  /** The latest program, where it did not run. */
  failedProgram: Feedback = {};
  /** The kind of each solution that was asked for. */
  readonly #kinds: Method[] = [];
  /** Kinds whose role sent nothing, even when asked again. It is not asked any more. */
  readonly #silent = new Set<Method>();
  readonly #context: CrContext;
  readonly pool: Pool;
  /** The table that the problem is about, where no prompt can hold it. */
  readonly wholeTable: TableCutShort | undefined;

  constructor(context: CrContext, pool: Pool = { asked: 0, solutions: [] }) {
    this.#context = context;
    this.pool = pool;
    this.wholeTable = tableForPrograms(context);
  }

  get asked(): number {
    return this.#kinds.length;
  }

  get canAsk(): boolean {
    return !this.stop && !this.#silent.has(this.nextKind) && this.pool.asked < this.#context.config.cr.max_solutions;
  }

  get nextKind(): Method {
    if (this.wholeTable !== undefined && this.asked > 0) return "program";
    const number = this.asked + (this.#programsLead ? 2 : 1);
    const inTurn = kindOf(this.#context.task, number);
    return this.#silent.has(inTurn) ? kindOf(this.#context.task, number + 1) : inTurn;
  }

  /**
   * On tables, dates and orderings, a program is right more often than the chain that it disputes, and a second chain tends
   * to repeat the first. So there the kinds take their later turns with the program first.
   */
  get #programsLead(): boolean {
    const [chain, program] = this.solutions;
    const isDispute = chain?.kind === "chain" && program?.kind === "program" && program.number === 2;
    if (!isDispute || chain.refuted || program.refuted || this.#context.config.cr.on_dispute !== "blind") return false;
    return guideFor(this.#context)?.demo !== undefined;
  }

  ask(kind: Method, feedback: Feedback = {}): Promise<Response> {
    return propose(this.#context, this.#count(kind), kind, feedback).catch(keepHalt);
  }

  /** Counts the router's chain, or the caller's draft, as the next one. */
  takeOver(response: Response): Response {
    this.#count("chain");
    return response;
  }

  /** Screens a response. Null where it holds no solution. */
  take(number: number, response: Response, feedback: Feedback = {}): Numbered | null {
    const context = this.#context;
    const warn = (reason: string): null => {
      context.warn(`Solution ${number} gave no answer. ${reason}`);
      return null;
    };
    if (response instanceof Halt) {
      if (response.reason === "cancelled") throw response;
      this.stop ??= response;
      return null;
    }
    if (response instanceof RunError) {
      this.faults.push(response);
      const { code, message } = response;
      if (code === "empty_reply") this.#silent.add(this.#kinds[number - 1] ?? "chain");
      else if (!isUnreadable(response)) this.stop ??= response;
      return warn(message);
    }
    const screened = this.#screen(number, response);
    if (screened instanceof Halt) return this.take(number, screened);
    if (response.kind === "program") {
      this.failedProgram = "failure" in screened ? { failed_program: [response.text], failure: screened.failure } : {};
    }
    if ("failure" in screened) return warn(screened.failure);
    const wasTold = this.#isIn(feedback, screened.answer);
    const sawAnswer = wasTold || this.#cameBefore(screened.answer);
    return { ...screened, number, wasTold, ...(sawAnswer && { saw_answer: true }) };
  }

  /** Puts a solution among the run's evidence. */
  add(solution: Numbered): void {
    const { steps, reached, alone, number, wasTold, ...written } = solution;
    this.solutions.push(solution);
    this.pool.solutions.push(written);
    const data = { number, ...written, steps: steps.map(({ claim, result }) => ({ claim, result })), reached };
    this.#context.emit(`solution${number}/proposed`, { type: "solution.proposed", data });
  }

  /** A limit that stops a program must not lose the solutions before it. */
  #screen(number: number, written: Written): Screened | Failure | Halt {
    const context = this.#context;
    const table = written.kind === "program" ? this.wholeTable : undefined;
    const check = (): Screened | Failure => ignoresTable(context, written.text, table) ?? screen(context, written);
    try {
      return context.check(`solution${number}/screen`, written, check);
    } catch (error) {
      return keepHalt(error);
    }
  }

  #count(kind: Method): number {
    this.pool.asked++;
    return this.#kinds.push(kind);
  }

  /** Whether an earlier round's hint, or an earlier run's result, gave this answer away. */
  #cameBefore(answer: string): boolean {
    const context = this.#context;
    const steps = context.earlierRuns.flatMap(({ isSame, steps }) => (isSame ? [] : steps));
    const results = steps.flatMap(({ claim }) => resultOf(claim, () => false) ?? []).map(String);
    return [context.extraInputs.hints ?? [], results].flat().some((earlier) => sameAnswer(context, answer, earlier));
  }

  /** Whether a feedback held this answer, from an earlier solution. */
  #isIn({ confirmed_steps = [], review = [] }: Feedback, answer: string): boolean {
    const context = this.#context;
    const shown = [...confirmed_steps, ...review].join("\n");
    if (shown === "" || !this.solutions.some((earlier) => sameAnswer(context, answer, earlier.answer))) return false;
    const values = numbersIn(answer);
    if (values.length === 0) return shown.toLowerCase().includes(answer.toLowerCase());
    const given = givenNumbers(context);
    return numbersIn(shown).some((value) => values.includes(value) && !given.has(value));
  }
}
