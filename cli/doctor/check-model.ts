import { RunError, type RunErrorCode } from "../../src/engine/domain/errors.ts";
import type { Role, RoleInput } from "../../src/engine/domain/role.ts";
import { type VerifierInput, verifier } from "../../src/engine/strategies/cr/roles/verifier.ts";
import { ROLES } from "../../src/engine/strategies/registry.ts";
import { clip, oneLine } from "../../src/lib/text.ts";
import type { ModelConfig } from "../../src/models/config.ts";
import { HttpModel } from "../../src/models/http-model.ts";
import type { Finding } from "./finding.ts";
import { Interview } from "./interview.ts";
import { FORMAT_PROBE, PLANTED_ERRORS, SCHEMA_PROBE, SOUND_STEPS } from "./probes.ts";

type Result = Pick<Finding, "status" | "message">;

const SIGNS_OF_LOAD: readonly RunErrorCode[] = ["model_timeout", "model_unavailable", "model_rate_limited"];

/** One call at a time, which suits a local model and a low rate limit. A call that fails ends the checks. */
export async function* checkModel(config: ModelConfig): AsyncGenerator<Finding> {
  const interview = new Interview(new HttpModel(config));
  const checks: Record<string, () => Promise<Result> | Result> = {
    reachable: async () => {
      await interview.ask(ROLES.direct, FORMAT_PROBE);
      return { status: "ok", message: "It answers." };
    },
    ...Object.fromEntries(
      Object.values(ROLES).map((role) => [
        `format:${role.name}`,
        () => checkFormat(interview, config, role, FORMAT_PROBE),
      ]),
    ),
    "format:json": () => checkFormat(interview, config, ROLES.proposer, SCHEMA_PROBE),
    verdicts: () => checkVerdicts(interview, config),
    parameters: () => checkParameters(interview),
  };
  for (const [check, perform] of Object.entries(checks)) {
    try {
      yield { model: config.name, check, ...(await perform()) };
    } catch (error) {
      if (!(error instanceof RunError)) throw error;
      yield { model: config.name, check, status: "failed", message: withAdvice(error, config, check !== "reachable") };
      return;
    }
  }
}

function withAdvice({ code, message }: RunError, { settings }: ModelConfig, hasAnswered: boolean): string {
  if (hasAnswered && SIGNS_OF_LOAD.includes(code)) {
    return `${message} It answered an earlier call, so it may be slow or busy. Try again when nothing else uses it.`;
  }
  if (Object.values(settings).some((setting) => message.includes(setting))) return message;
  return `${message} Check ${code === "context_exceeded" ? settings.context : `${settings.base_url} and ${settings.model}`}.`;
}

/** The name of a field that the model layer's own messages never mention. */
function settingOf(field: "weak_verifier" | "thinking_tokens", { settings }: ModelConfig): string {
  const entry = /^MODELS\[\d+\]/.exec(settings.model)?.[0];
  return entry ? `${entry}.${field}` : `MODEL_${field.toUpperCase()}`;
}

async function checkFormat(interview: Interview, config: ModelConfig, role: Role, probe: RoleInput): Promise<Result> {
  const reply = await interview.ask(role, probe);
  const said = role.parse(reply);
  if (said !== null && !(Array.isArray(said) && said.length === 0))
    return { status: "ok", message: "Its reply can be read." };
  const message = reply.truncated
    ? `The token cap cut its reply short. If it thinks first, raise ${settingOf("thinking_tokens", config)}.`
    : `Its reply cannot be read ("${clip(oneLine(reply.text), 100)}"). ` +
      `Set ${config.settings.model} to a model that follows instructions.`;
  return { status: "failed", message };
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
  const setting = settingOf("weak_verifier", config);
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
