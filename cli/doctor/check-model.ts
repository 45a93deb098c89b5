import { RunError, type RunErrorCode } from "../../src/engine/domain/errors.ts";
import { type VerifierInput, verifier } from "../../src/engine/strategies/cr/roles/verifier.ts";
import { ROLES } from "../../src/engine/strategies/registry.ts";
import type { ModelConfig } from "../../src/models/config.ts";
import { HttpModel } from "../../src/models/http-model.ts";
import { checkChain, checkFormat, checkProgram } from "./check-replies.ts";
import type { Finding, Result } from "./finding.ts";
import { Interview } from "./interview.ts";
import { FORMAT_PROBE, PLANTED_ERRORS, SCHEMA_PROBE, SOUND_STEPS } from "./probes.ts";

const SIGNS_OF_LOAD: readonly RunErrorCode[] = ["model_timeout", "model_unavailable", "model_rate_limited"];

/** One call at a time, which suits a local model and a low rate limit. A call that fails ends the checks. */
export async function* checkModel(config: ModelConfig): AsyncGenerator<Finding> {
  const model = new HttpModel(config);
  const interview = new Interview(model);
  const checks: Record<string, () => Promise<Result> | Result> = {
    reachable: async () => {
      await interview.ask(ROLES.direct, FORMAT_PROBE);
      return { status: "ok", message: "It answers." };
    },
    chain: () => checkChain(interview, config),
    program: () => checkProgram(interview, config),
    ...Object.fromEntries(
      Object.values(ROLES).map((role) => [
        `format:${role.name}`,
        () => checkFormat(interview, config, role, FORMAT_PROBE),
      ]),
    ),
    "format:json": () => checkFormat(interview, config, ROLES.proposer, SCHEMA_PROBE),
    thinking: () => checkThinking(interview, model, config),
    verdicts: () => checkVerdicts(interview, config),
    parameters: () => checkParameters(interview),
  };
  for (const [check, perform] of Object.entries(checks)) {
    try {
      yield { model: config.name, check, ...(await perform()) };
    } catch (error) {
      if (!(error instanceof RunError)) throw error;
      yield {
        model: config.name,
        check,
        status: "failed",
        message: withAdvice(error, config, interview, check !== "reachable"),
      };
      return;
    }
  }
}

function withAdvice(
  { code, message }: RunError,
  { settings }: ModelConfig,
  { hasThought }: Interview,
  hasAnswered: boolean,
): string {
  if (hasThought && code === "model_timeout") {
    return `${message} It thinks first, which takes time. Lower ${settings.effort}, or raise your versions' call_timeout_seconds.`;
  }
  if (hasAnswered && SIGNS_OF_LOAD.includes(code)) {
    return `${message} It answered an earlier call, so it may be slow or busy. Try again when nothing else uses it.`;
  }
  if (Object.values(settings).some((setting) => message.includes(setting))) return message;
  return `${message} Check ${code === "context_exceeded" ? settings.context : `${settings.base_url} and ${settings.model}`}.`;
}

function checkThinking({ hasThought }: Interview, { learned }: HttpModel, config: ModelConfig): Result {
  const { effort, extra_body, thinking_tokens } = config.settings;
  if (!hasThought) return { status: "ok", message: "It showed no thinking, and needed no room for any." };
  if (config.effort === "none") {
    const message = `It thinks although ${effort} is none. If its server has a switch for that, put it in ${extra_body}.`;
    return { status: "warning", message };
  }
  const message =
    learned.thinkingTokens > 0
      ? `It thinks first, and Cairn made room by asking again. To save that call, set ${thinking_tokens} to ${learned.thinkingTokens}.`
      : "It thinks first.";
  return { status: "ok", message: `${message} To make it quicker and cheaper, lower ${effort}.` };
}

async function checkVerdicts(interview: Interview, config: ModelConfig): Promise<Result> {
  const countVerdicts = async (steps: VerifierInput[], accepted: boolean): Promise<number> => {
    let count = 0;
    for (const fields of steps) {
      if (verifier.parse(await interview.ask(verifier, { fields }))?.accepted === accepted) count++;
    }
    return count;
  };
  const passed = await countVerdicts(SOUND_STEPS, true);
  const caught = await countVerdicts(PLANTED_ERRORS, false);
  const score =
    `It accepted ${passed} of ${SOUND_STEPS.length} sound steps, ` +
    `and rejected ${caught} of ${PLANTED_ERRORS.length} planted errors.`;
  // A sound step that is rejected costs an iteration. An error that is accepted costs the answer.
  if (caught === PLANTED_ERRORS.length && passed >= SOUND_STEPS.length - 1) return { status: "ok", message: score };
  const setting = config.settings.weak_verifier;
  return config.weak_verifier
    ? { status: "warning", message: `${score} ${setting} is set, so runs that rest on its verdicts say so.` }
    : { status: "failed", message: `${score} Set ${setting} to true, or use a stronger model.` };
}

function checkParameters({ refusedParameters, warnings }: Interview): Result {
  const refused = [...refusedParameters].join(", ");
  const notes = [...(refused ? [`It refuses ${refused}. Cairn adapts its requests by itself.`] : []), ...warnings];
  return notes.length > 0
    ? { status: "warning", message: notes.join(" ") }
    : { status: "ok", message: "It refuses none." };
}
