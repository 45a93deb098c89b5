import type { Reply } from "../../src/engine/domain/model.ts";
import { holdsSomething, type Role, type RoleInput } from "../../src/engine/domain/role.ts";
import { newProgramConfig } from "../../src/engine/new-program.ts";
import { afterThinking } from "../../src/engine/prompting/replies/thinking.ts";
import { cotRole } from "../../src/engine/strategies/cot/role.ts";
import { programmer } from "../../src/engine/strategies/pal/role.ts";
import { runForAnswer } from "../../src/engine/strategies/pal/run-program.ts";
import { clip, oneLine } from "../../src/lib/text.ts";
import type { ModelConfig } from "../../src/models/config.ts";
import { sandbox } from "../sandbox.ts";
import type { Result } from "./finding.ts";
import type { Interview } from "./interview.ts";
import { SOLUTION_ANSWER, SOLUTION_PROBE } from "./probes.ts";

const { roles } = newProgramConfig("general");
const quote = (text: string): string => `"${clip(oneLine(text), 100)}"`;

export async function checkFormat(
  interview: Interview,
  config: ModelConfig,
  role: Role,
  probe: RoleInput,
): Promise<Result> {
  const reply = await interview.ask(role, probe);
  return holdsSomething(role.parse(reply))
    ? { status: "ok", message: "Its reply can be read." }
    : unreadable(reply, config);
}

export async function checkChain(interview: Interview, config: ModelConfig): Promise<Result> {
  const reply = await interview.ask(cotRole, SOLUTION_PROBE, roles.cot);
  const said = cotRole.parse(reply, roles.cot);
  return said ? graded("chain", said.answer, config) : unreadable(reply, config);
}

export async function checkProgram(interview: Interview, config: ModelConfig): Promise<Result> {
  const reply = await interview.ask(programmer, SOLUTION_PROBE, roles.pal);
  const source = programmer.parse(reply, roles.pal);
  if (source === null) return unreadable(reply, config);
  const ran = runForAnswer(sandbox, source);
  return "answer" in ran
    ? graded("program", ran.answer, config)
    : mistaken(`Its program failed: ${quote(ran.failure)}.`, config);
}

function graded(kind: string, answer: string, config: ModelConfig): Result {
  return answer.match(/\d+(?:\.\d+)?/g)?.includes(SOLUTION_ANSWER)
    ? { status: "ok", message: `Its ${kind} gives the right answer.` }
    : mistaken(`Its ${kind} gives ${quote(answer)}, where ${SOLUTION_ANSWER} is right.`, config);
}

/** One problem is too few to fail a model on. */
function mistaken(what: string, { settings }: ModelConfig): Result {
  return {
    status: "warning",
    message: `${what} The problem is easy, so consider a stronger model in ${settings.model}.`,
  };
}

function unreadable({ text, truncated, thinking_tokens }: Reply, { settings }: ModelConfig): Result {
  const failed = (message: string): Result => ({ status: "failed", message });
  if (thinking_tokens) {
    return failed(
      `Its thinking used up the largest token cap that Cairn tries. Lower ${settings.effort}, or raise ${settings.context} or ${settings.thinking_tokens}.`,
    );
  }
  if (truncated)
    return failed(`The token cap cut its reply short. If it thinks first, raise ${settings.thinking_tokens}.`);
  return failed(
    `Its reply cannot be read (${quote(afterThinking(text))}). Set ${settings.model} to a model that follows instructions.`,
  );
}
