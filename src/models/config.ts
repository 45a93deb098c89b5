import { z } from "zod";
import { EFFORTS } from "../engine/domain/model.ts";
import { isJsonObject, type JsonObject, tryParseJson } from "../lib/json.ts";

const PROVIDER_NAMES = ["openai-compatible", "anthropic", "gemini", "workers-ai"] as const;
export type ProviderName = (typeof PROVIDER_NAMES)[number];

const PROVIDER_DEFAULTS: Record<ProviderName, { base_url?: string; context: number }> = {
  "openai-compatible": { context: 32_768 },
  anthropic: { base_url: "https://api.anthropic.com/v1", context: 200_000 },
  gemini: { base_url: "https://generativelanguage.googleapis.com/v1beta", context: 1_000_000 },
  "workers-ai": { context: 32_768 },
};

/** The setting that gives each field when there is one model. */
const SETTING_OF_FIELD: Record<string, string> = {
  provider: "MODEL_PROVIDER",
  base_url: "MODEL_BASE_URL",
  model: "MODEL_NAME",
  context: "MODEL_CONTEXT",
  prices: "MODEL_PRICES",
  weak_verifier: "MODEL_WEAK_VERIFIER",
  stream: "MODEL_STREAM",
  thinking_tokens: "MODEL_THINKING_TOKENS",
  effort: "MODEL_EFFORT",
  extra_body: "MODEL_EXTRA_BODY",
};
const NAMED_FIELDS = [
  "base_url",
  "model",
  "context",
  "weak_verifier",
  "thinking_tokens",
  "effort",
  "extra_body",
] as const;
const KEY_SETTING = "MODEL_API_KEY";
export const MODEL_SETTINGS: readonly string[] = ["MODELS", KEY_SETTING, ...Object.values(SETTING_OF_FIELD)];

/** Names the setting at fault, and never quotes a value, which might be a key. */
export class ModelConfigError extends Error {}

const text = z.string({ error: "must be given, as text" }).trim().min(1, "must not be empty");
const flag = z.union([z.boolean(), z.stringbool()], { error: "must be true or false" }).default(false);
const price = z.number({ error: "must be US dollars for a million tokens" }).min(0, "must not be negative");
const tokenCount = (least: number): z.ZodType<number> => {
  const error = `must be a whole number of tokens, at least ${least}`;
  return z.preprocess(decodeJson, z.int({ error }).min(least, error));
};

/** A run reserves the tokens of its prompt and its cap, so nothing else may set them. */
const RESERVED_FIELDS = ["messages", "contents", "max_tokens", "max_completion_tokens", "maxOutputTokens"];
const extraBody = z
  .custom<JsonObject>(isJsonObject, "must be a JSON object")
  .refine(
    (body) =>
      [body, body.generationConfig]
        .filter(isJsonObject)
        .every((part) => RESERVED_FIELDS.every((name) => !(name in part))),
    "must not set the messages or the token cap. For a larger cap, set thinking_tokens or a role's max_tokens",
  );

const entrySchema = z.strictObject({
  name: text.optional(),
  provider: z.enum(PROVIDER_NAMES, `must be one of ${PROVIDER_NAMES.join(", ")}`).default("openai-compatible"),
  base_url: text.refine(isPlainHttpUrl, "must be an http or https URL with no user name or password").optional(),
  model: text,
  key_secret: text.regex(/^[A-Z_][A-Z0-9_]*$/, "must be the name of a secret, such as OPENAI_KEY").nullish(),
  context: tokenCount(256).optional(),
  prices: z.preprocess(
    decodeJson,
    z
      .strictObject(
        { input: price, output: price, cached_input: price.optional() },
        "must be {input, output, cached_input?}",
      )
      .nullish(),
  ),
  weak_verifier: flag,
  stream: flag,
  thinking_tokens: tokenCount(0).default(0),
  effort: z.enum(EFFORTS, `must be one of ${EFFORTS.join(", ")}`).nullish(),
  extra_body: z.preprocess(decodeJson, extraBody.nullish()),
});

export interface ModelConfig extends z.infer<typeof entrySchema> {
  name: string;
  base_url: string;
  context: number;
  api_key: string | null;
  /** What to call each setting in a message. */
  settings: Record<"key" | (typeof NAMED_FIELDS)[number], string>;
}

type Env = Record<string, unknown>;

/** The deployment's models, the default first. `MODELS` wins over the settings for one model. */
export function readModelConfigs(env: Env): ModelConfig[] {
  if (isSet(env.MODELS)) return readList(env);
  if (!MODEL_SETTINGS.some((name) => isSet(env[name]))) return [];
  const given = Object.entries(SETTING_OF_FIELD).filter(([, setting]) => isSet(env[setting]));
  const entry = Object.fromEntries(given.map(([field, setting]) => [field, env[setting]]));
  if (isSet(env[KEY_SETTING])) entry.key_secret = KEY_SETTING;
  return [readEntry(env, entry, (field) => SETTING_OF_FIELD[field] ?? KEY_SETTING)];
}

/** The settings that hold the models' keys. It does not need them to be set, so that a caller can go and find them. */
export function modelSecretNames(env: Env): string[] {
  if (!isSet(env.MODELS)) return [KEY_SETTING];
  const entries = z.array(z.object({ key_secret: z.string().nullish() })).safeParse(decodeJson(env.MODELS)).data ?? [];
  return [...new Set(entries.flatMap((entry) => entry.key_secret ?? []))];
}

function readList(env: Env): ModelConfig[] {
  const entries = decodeJson(env.MODELS);
  if (!Array.isArray(entries) || entries.length === 0) {
    throw new ModelConfigError("MODELS must be a JSON list of one or more models.");
  }
  const configs = entries.map((entry, index) =>
    readEntry(env, entry, (field) => `MODELS[${index}]${field && `.${field}`}`),
  );
  const doubled = configs.findIndex(({ name }, index) => configs.findIndex((other) => other.name === name) < index);
  if (doubled >= 0) throw new ModelConfigError(`MODELS[${doubled}].name is already the name of an earlier model.`);
  return configs;
}

function readEntry(env: Env, given: unknown, settingOf: (field: string) => string): ModelConfig {
  const parsed = entrySchema.safeParse(given);
  if (!parsed.success) {
    const faults = parsed.error.issues.map(({ path: [field = "", ...inner], message }) => {
      return `${[settingOf(String(field)), ...inner].join(".")}${field ? "" : ":"} ${message}.`;
    });
    throw new ModelConfigError(faults.join(" "));
  }
  const entry = parsed.data;
  const defaults = PROVIDER_DEFAULTS[entry.provider];
  const settings = {
    key: entry.key_secret ?? settingOf("key_secret"),
    ...Object.fromEntries(NAMED_FIELDS.map((field) => [field, settingOf(field)])),
  } as ModelConfig["settings"];
  const base_url = entry.base_url ?? defaults.base_url;
  if (!base_url) throw new ModelConfigError(`${settings.base_url} must be given for the provider ${entry.provider}.`);
  if (!entry.base_url && !entry.key_secret) {
    throw new ModelConfigError(`${settings.key} must be given for the provider ${entry.provider}.`);
  }
  const api_key = entry.key_secret ? readKey(env, entry.key_secret) : null;
  const context = entry.context ?? defaults.context;
  return { ...entry, name: entry.name ?? entry.model, base_url, context, api_key, settings };
}

function readKey(env: Env, secret: string): string {
  const key = env[secret];
  if (typeof key !== "string" || !isSet(key)) throw new ModelConfigError(`The secret ${secret} is not set.`);
  if (/[^!-~]/.test(key.trim())) throw new ModelConfigError(`${secret} holds a space or a character that no key has.`);
  return key.trim();
}

function isSet(value: unknown): boolean {
  return typeof value === "string" ? value.trim() !== "" : value !== undefined && value !== null;
}

/** The environment gives text; wrangler's `[vars]` can give the value itself. */
function decodeJson(value: unknown): unknown {
  return typeof value === "string" ? (tryParseJson(value) ?? value) : value;
}

function isPlainHttpUrl(address: string): boolean {
  if (!URL.canParse(address)) return false;
  const { protocol, username, password } = new URL(address);
  return /^https?:$/.test(protocol) && !username && !password;
}
