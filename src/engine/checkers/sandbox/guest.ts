import { tryParseJson } from "../../../lib/json.ts";
import { clip } from "../../../lib/text.ts";
import type { Execution, Failure, SandboxLimit } from "../../domain/sandbox.ts";
import { HARNESS } from "./guest/harness.ts";
import { SANDBOX_LIMITS } from "./limits.ts";
import { type Completion, type Handle, Machine, type Snapshot } from "./machine.ts";

const LIMIT_REASONS: Record<SandboxLimit, string> = {
  work: "The program ran out of steps: it loops for ever, or needs a faster method.",
  memory: "The program ran out of memory.",
  stack: "The program ran out of stack: its recursion is endless or too deep.",
  clock: "The program asked for the time, and the sandbox has no clock.",
  support: "The sandbox cannot do what the program asks.",
};
const PLACE = /^ {4}at (?:.* \()?(program|tests):(\d+)/m;

export function stopped(limit: SandboxLimit, reason = LIMIT_REASONS[limit]): Failure {
  return { status: "stopped", limit, reason };
}

/** Ends an execution early. */
export class Failed extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.reason);
    this.failure = failure;
  }
}

export interface GuestSnapshot {
  machine: Snapshot;
  lookUp: Handle;
}

/** A machine with the harness in it, and the host's record of what happened there. */
export class Guest {
  readonly machine: Machine;
  assertions = 0;
  /** The JSON that a called function returned. */
  returned = "";
  #output = "";
  #assertionFailed = false;
  readonly #lookUp: Handle;

  constructor(module: WebAssembly.Module, memory: WebAssembly.Memory, snapshot?: GuestSnapshot) {
    const receive = (message: string): void => this.#receive(message.charAt(0), message.slice(1));
    this.machine = new Machine(module, memory, receive, snapshot?.machine);
    this.#lookUp = snapshot?.lookUp ?? this.#loadHarness();
  }

  snapshot(): GuestSnapshot {
    return { machine: this.machine.snapshot(), lookUp: this.#lookUp };
  }

  /** Does `work`, and turns whatever ends it into a status. */
  execute<Success>(work: () => Success): Execution<Success> {
    const ending = this.#end(work);
    const output = clip(this.#output.replace(/\n$/, ""), SANDBOX_LIMITS.outputCharacters);
    return { ...ending, output, assertions: this.assertions };
  }

  /** Calls one of the harness's operations. */
  ask(operation: string, ...args: (Handle | string)[]): Completion {
    return this.machine.call(this.expect(this.machine.call(this.#lookUp, operation)), ...args);
  }

  /** For the operations that give a string as JSON. `undefined` where there is none, or reading it threw. */
  askText(operation: string, value: Handle): string | undefined {
    const answer = this.ask(operation, value);
    const text = "value" in answer ? tryParseJson(this.machine.text(answer.value)) : undefined;
    return typeof text === "string" ? text.toWellFormed() : undefined;
  }

  expect(completion: Completion, status: Failure["status"] = "threw"): Handle {
    if ("value" in completion) return completion.value;
    throw this.#failed(status, completion.thrown);
  }

  /** Runs all promise jobs, and fails unless every assertion held and every promise ended well. */
  settle(): void {
    this.machine.drain();
    if (this.#assertionFailed) throw this.#failed("assertion_failed", this.expect(this.ask("failure")));
    const rejection = this.machine.unhandledRejection();
    if (rejection) throw this.#failed("threw", rejection);
  }

  /** As `settle`, once nothing more will run that could resolve a promise. */
  finish(): void {
    this.settle();
    if (this.machine.hasOpenPromise()) {
      throw new Failed({ status: "open_promise", reason: "The program left a promise that never settles." });
    }
  }

  #loadHarness(): Handle {
    const harness = this.expect(this.machine.evaluate(HARNESS, "harness"));
    return this.expect(this.machine.call(harness, this.machine.send));
  }

  #end<Success>(work: () => Success): ({ status: "ok" } & Success) | Failure {
    try {
      return { status: "ok", ...work() };
    } catch (error) {
      if (error instanceof Failed) return error.failure;
      const limit = this.machine.limitBehind(error);
      if (!limit) throw error;
      return stopped(limit);
    }
  }

  #failed(status: Failure["status"], error: Handle): Failed {
    const message = clip(this.askText("describe", error) || "An error with no text", SANDBOX_LIMITS.reasonCharacters);
    const trace = this.ask("trace", error);
    const [, name, line] = PLACE.exec("value" in trace ? this.machine.text(trace.value) : "") ?? [];
    if (!line) return new Failed({ status, reason: message });
    const file = name === "tests" ? "tests" : "program";
    return new Failed({ status, reason: `${message} (line ${line} of the ${file})`, file, line: Number(line) });
  }

  #receive(kind: string, json: string): void {
    if (kind === "?") throw new Failed(stopped("support", `The sandbox cannot ${tryParseJson(json)}.`));
    if (kind === "+") this.assertions++;
    if (kind === "-") this.#assertionFailed = true;
    if (kind === "v") this.returned = json;
    if (kind === "o" && this.#output.length <= SANDBOX_LIMITS.outputCharacters + 1) {
      this.#output += `${String(tryParseJson(json)).toWellFormed()}\n`;
    }
  }
}
