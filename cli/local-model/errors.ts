import { SIMULATE_COMMAND } from "../root.ts";
import { UserError } from "../user-error.ts";

/** The hub answered, and will not give this model. */
export class HubRefusal extends UserError {
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

export function noWayToAModel(reason: string): UserError {
  return new UserError(
    [
      `Cairn has no model to run. ${reason}`,
      "There are three ways on:",
      "  1. A local model: have Ollama (https://ollama.com) or micromamba on PATH, and either reach Hugging Face",
      "     or set LOCAL_MODEL to a GGUF file or a folder of safetensors.",
      "  2. Any OpenAI-compatible endpoint: set MODEL_BASE_URL, MODEL_NAME and, if it needs one, MODEL_API_KEY.",
      `  3. A simulated model, to try the API: ${SIMULATE_COMMAND}`,
    ].join("\n"),
  );
}
