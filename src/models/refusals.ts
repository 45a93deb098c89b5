import type { Effort, Message } from "../engine/domain/model.ts";
import { isJsonObject, type JsonObject } from "../lib/json.ts";
import type { ProviderError } from "./provider-error.ts";
import type { Parameter, Provider } from "./providers/provider.ts";

/** A cap that is merely too high must not cost every later call its cap. */
const OUT_OF_RANGE = /too (large|high|big)|at most|less than|at least|exceed|must be (<|>|between)|range/i;
const SYSTEM_ROLE =
  /\b(system|developer)['"`]?[ _]?(role|message|prompt|instruction)s?\b.{0,60}\b(not|unsupported)\b|\b(not|no|unsupported|invalid|unknown|unexpected)\b.{0,60}\bsystem['"`]?[ _]?(role|message|prompt|instruction)|\brole\b.{0,60}\bsystem\b|\bmessages[.[]0\]?\.role\b|roles must alternate|only user and assistant roles/i;

/** What Cairn chose to send. The operator's `extra_body` is no part of it, and is never adapted. */
export interface Sent {
  messages: readonly Message[];
  body: JsonObject;
  /** The fields that asked for an effort. */
  effort: JsonObject | undefined;
}

/** What one model has refused, so that it is not sent again. */
export class Refusals {
  readonly #provider: Provider;
  readonly #refused = new Set<Parameter | JsonObject>();
  #refusesSystem = false;

  constructor(provider: Provider) {
    this.#provider = provider;
  }

  /** The messages, with the system's text in the first user turn if the model has no such role. */
  adaptMessages(messages: Message[]): Message[] {
    if (!this.#refusesSystem) return messages;
    const system = messages.filter(({ role }) => role === "system").map(({ content }) => content);
    const turns = messages.filter(({ role }) => role !== "system");
    if (system.length === 0) return turns;
    const first = turns[0]?.role === "user" ? turns.splice(0, 1) : [];
    return [{ role: "user", content: [...system, ...first.map(({ content }) => content)].join("\n\n") }, ...turns];
  }

  /** The best way to ask for the effort that the model has not refused. */
  fieldsFor(effort: Effort | undefined): JsonObject | undefined {
    return effort && this.#provider.efforts.fields[effort].find((fields) => !this.#refused.has(fields));
  }

  removeFrom(body: JsonObject): void {
    for (const parameter of this.#provider.parameters) {
      const { holder, name } = locate(body, parameter);
      if (!this.#refused.has(parameter) || !(name in holder)) continue;
      if (parameter.otherName) holder[parameter.otherName] = holder[name];
      delete holder[name];
    }
  }

  /** Remembers the part of `sent` that the error speaks of first, and returns its name. */
  learnParameter(error: ProviderError, { body, effort }: Sent): string | null {
    const said = `${error.param} ${error.message}`;
    const { parameters, efforts } = this.#provider;
    const [first] = [
      ...(effort ? [{ part: effort, name: "effort", at: said.search(efforts.mention) }] : []),
      ...parameters.flatMap((part) => {
        const { holder, name } = locate(body, part);
        return name in holder ? { part, name, at: said.search(part.mention) } : [];
      }),
    ]
      .filter(({ at }) => at >= 0)
      .sort((a, b) => a.at - b.at);
    if (!first || (first.name.endsWith("tokens") && OUT_OF_RANGE.test(said))) return null;
    this.#refused.add(first.part);
    return first.name;
  }

  /** Whether the error refuses the system role of `sent`. If so, that is remembered. */
  learnSystemRole({ message }: ProviderError, { messages }: Sent): boolean {
    const refuses = messages.some(({ role }) => role === "system") && SYSTEM_ROLE.test(message);
    this.#refusesSystem ||= refuses;
    return refuses;
  }
}

function locate(body: JsonObject, { path: [outer, inner] }: Parameter): { holder: JsonObject; name: string } {
  if (inner === undefined) return { holder: body, name: outer };
  const holder = body[outer];
  return { holder: isJsonObject(holder) ? holder : {}, name: inner };
}
