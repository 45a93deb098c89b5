import { isJsonObject, type JsonObject } from "../lib/json.ts";
import type { ProviderError } from "./provider-error.ts";
import type { Parameter } from "./providers/provider.ts";

/** A cap that is merely too high must not cost every later call its cap. */
const OUT_OF_RANGE = /too (large|high|big)|at most|less than|at least|exceed|must be (<|>|between)|range/i;

/** What one model has refused, so that it is not sent again. */
export class RefusedParameters {
  readonly #parameters: readonly Parameter[];
  readonly #refused = new Set<Parameter>();

  constructor(parameters: readonly Parameter[]) {
    this.#parameters = parameters;
  }

  removeFrom(body: JsonObject): void {
    for (const parameter of this.#parameters) {
      const { holder, name } = locate(body, parameter);
      if (!this.#refused.has(parameter) || !(name in holder)) continue;
      if (parameter.otherName) holder[parameter.otherName] = holder[name];
      delete holder[name];
    }
  }

  /** Remembers the parameter of `sent` that the error speaks of first, and returns its name. */
  learn(error: ProviderError, sent: JsonObject): string | null {
    const said = `${error.param} ${error.message}`;
    const [first] = this.#parameters
      .map((parameter) => ({ parameter, at: said.search(parameter.mention), ...locate(sent, parameter) }))
      .filter(({ at, holder, name }) => at >= 0 && name in holder)
      .sort((a, b) => a.at - b.at);
    if (!first || (first.name.endsWith("tokens") && OUT_OF_RANGE.test(said))) return null;
    this.#refused.add(first.parameter);
    return first.name;
  }
}

function locate(body: JsonObject, { path: [outer, inner] }: Parameter): { holder: JsonObject; name: string } {
  if (inner === undefined) return { holder: body, name: outer };
  const holder = body[outer];
  return { holder: isJsonObject(holder) ? holder : {}, name: inner };
}
