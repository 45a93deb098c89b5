import type { NewRun } from "../../../client/index.ts";
import type { ModelHandler } from "../../../test/support/model-server.ts";

const SPIN = "Write spin().";

/** A run of the task `code` in which every candidate must be run, and none ends. */
export function endlessRun(max_seconds: number): NewRun {
  const problem = { text: SPIN, tests: "assert(spin() === 1)" };
  const limits = { max_seconds, max_iterations: 100, max_calls: 2_000, max_tokens: 10_000_000 };
  return { program: "code", strategy: "cr", problem, limits };
}

/** Answers `endlessRun` with three new loops each time, and leaves other requests to `otherwise`. */
export function writesEndlessPrograms(otherwise: ModelHandler, loop = "for (;;) {}"): ModelHandler {
  return (request) => {
    if (!request.body.messages.at(-1)?.content.includes(SPIN)) return otherwise(request);
    const candidate = (n: number): string =>
      `c${n}: Try ${n}.\n\`\`\`js\nfunction spin() { const n = ${request.index}.${n}; ${loop} }\n\`\`\``;
    return `Proposed Steps:\n${[1, 2, 3].map(candidate).join("\n")}`;
  };
}
