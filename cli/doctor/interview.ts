import { configSchema } from "../../src/engine/config.ts";
import { Halt, RunError } from "../../src/engine/domain/errors.ts";
import type { Model, Reply } from "../../src/engine/domain/model.ts";
import { configOf, type Role, type RoleInput } from "../../src/engine/domain/role.ts";
import { splitThinking } from "../../src/engine/prompting/replies/thinking.ts";
import { systemClock } from "../../src/engine/runtime/clock.ts";
import type { JournalEntry } from "../../src/engine/runtime/journal.ts";
import { callStandalone } from "../../src/engine/runtime/standalone-call.ts";

const DEFAULTS = configSchema("general").parse({});

/** Asks one model as a run would: the same prompts, caps and retries. */
export class Interview {
  readonly refusedParameters = new Set<string>();
  readonly warnings = new Set<string>();
  /** Whether any reply showed thinking. */
  hasThought = false;
  readonly #model: Model;

  constructor(model: Model) {
    this.#model = model;
  }

  /** Throws `RunError` where no reply comes. */
  async ask(role: Role, input: RoleInput, config = configOf(DEFAULTS, role)): Promise<Reply> {
    const seconds = DEFAULTS.call_timeout_seconds;
    const spec = { role, config, input, model: this.#model };
    return callStandalone(spec, {
      limits: { ...DEFAULTS.limits, max_tokens: Number.POSITIVE_INFINITY, max_seconds: seconds },
      timeoutMs: seconds * 1000,
      clock: systemClock,
      observe: (entry) => this.#note(entry),
      warn: (message) => this.warnings.add(message),
    }).catch((error: unknown) => {
      if (!(error instanceof Halt)) throw error;
      throw new RunError("model_timeout", `No reply came within ${seconds} s.`);
    });
  }

  #note({ record }: JournalEntry): void {
    if (record.kind !== "result") return;
    if ("reply" in record) {
      const { text, reasoning, thinking_tokens } = record.reply;
      this.hasThought ||= Boolean(reasoning?.trim() || thinking_tokens || splitThinking(text).thinking);
    } else if (record.failure.code === "parameter_refused") {
      const { message } = record.failure;
      this.refusedParameters.add(/refused (?:the parameter )?(the system role|\w+)/.exec(message)?.[1] ?? message);
    }
  }
}
