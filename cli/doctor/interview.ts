import { configSchema } from "../../src/engine/config.ts";
import { Call } from "../../src/engine/core/call.ts";
import { systemClock } from "../../src/engine/core/clock.ts";
import { type JournalEntry, Replay } from "../../src/engine/core/journal.ts";
import { Ledger } from "../../src/engine/core/ledger.ts";
import type { Model, Reply } from "../../src/engine/core/model.ts";
import type { Role, RoleInput } from "../../src/engine/core/role.ts";
import { Halt, RunError } from "../../src/engine/core/stops.ts";

const DEFAULTS = configSchema("general").parse({});

/** Asks one model as a run would: the same prompts, caps and retries. */
export class Interview {
  readonly refusedParameters = new Set<string>();
  readonly warnings = new Set<string>();
  readonly #model: Model;

  constructor(model: Model) {
    this.#model = model;
  }

  /** Throws `RunError` where no reply comes. */
  async ask(role: Role, input: RoleInput): Promise<Reply> {
    const timeoutMs = DEFAULTS.call_timeout_seconds * 1000;
    const ledger = new Ledger();
    const journal = { entries: () => [], append: (entry: JournalEntry) => this.#note(entry) };
    const environment = {
      replay: new Replay(journal, (entry) => ledger.observe(entry)),
      ledger,
      clock: systemClock,
      limits: { ...DEFAULTS.limits, max_tokens: Number.POSITIVE_INFINITY },
      deadline: systemClock.now() + timeoutMs,
      suspendAt: Number.POSITIVE_INFINITY,
      timeoutMs,
      cancelled: new AbortController().signal,
      warn: (message: string) => this.warnings.add(message),
    };
    const spec = { key: role.name, role, config: DEFAULTS.roles[role.name], input, model: this.#model };
    return new Call(environment, spec).reply().catch((error: unknown) => {
      if (!(error instanceof Halt)) throw error;
      throw new RunError("model_timeout", `No reply came within ${DEFAULTS.call_timeout_seconds} s.`);
    });
  }

  #note({ record }: JournalEntry): void {
    if (record.kind !== "result" || !("failure" in record) || record.failure.code !== "parameter_refused") return;
    const { message } = record.failure;
    this.refusedParameters.add(/refused the parameter (\w+)/.exec(message)?.[1] ?? message);
  }
}
