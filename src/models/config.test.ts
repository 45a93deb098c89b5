import { expect, test } from "vitest";
import { ModelConfigError, modelSecretNames, readModelConfigs } from "./config.ts";
import { modelRegistry } from "./index.ts";

const base_url = "http://127.0.0.1:1/v1";
const ONE = { MODEL_NAME: "m", MODEL_BASE_URL: base_url };
const LIST = [
  { name: "fast", base_url, model: "small", weak_verifier: true },
  { name: "deep", provider: "anthropic", model: "large", key_secret: "DEEP_KEY", prices: { input: 3, output: 15 } },
];

test("no settings, or blank ones, give no models", () => {
  expect(readModelConfigs({ MODELS: "", MODEL_NAME: " ", OTHER: "x" })).toEqual([]);
  expect(() => modelRegistry({}).get(null)).toThrow("No model is configured");
});

test("one model is read from text", () => {
  const extras = { MODEL_STREAM: "true", MODEL_WEAK_VERIFIER: "1", MODEL_THINKING_TOKENS: "900" };
  expect(readModelConfigs({ ...ONE, ...extras, MODEL_API_KEY: "key\n", MODEL_CONTEXT: "4096" })).toMatchObject([
    {
      name: "m",
      provider: "openai-compatible",
      api_key: "key",
      context: 4096,
      stream: true,
      weak_verifier: true,
      thinking_tokens: 900,
    },
  ]);
});

test.each([JSON.stringify(LIST), LIST].map((MODELS) => ({ MODELS })))("MODELS wins, first as default (%#)", (list) => {
  const { get } = modelRegistry({ ...ONE, ...list, DEEP_KEY: "key" });
  expect(get(null)).toMatchObject({ name: "fast", id: "small", weakVerifier: true, prices: null });
  expect(get("deep")).toMatchObject({ id: "large", context: 200_000, prices: { input: 3, output: 15 } });
  expect(() => get("m")).toThrow(
    expect.objectContaining({ code: "model_not_configured", message: expect.stringContaining("fast, deep") }),
  );
});

test("an env has one registry", () => {
  expect(modelRegistry(ONE).get(null)).toBe(modelRegistry(ONE).get("m"));
});

test("the secrets' names are known before they are set", () => {
  expect(modelSecretNames({ MODELS: JSON.stringify(LIST) })).toEqual(["DEEP_KEY"]);
  expect(modelSecretNames(ONE)).toEqual(["MODEL_API_KEY"]);
  expect(modelSecretNames({ MODELS: "[" })).toEqual([]);
});

test.each([
  [{ MODEL_BASE_URL: base_url }, "MODEL_NAME must be given"],
  [{ MODEL_NAME: "m" }, "MODEL_BASE_URL must be given"],
  [{ MODEL_NAME: "m", MODEL_PROVIDER: "gemini" }, "MODEL_API_KEY must be given"],
  [{ ...ONE, MODEL_PROVIDER: "other" }, "MODEL_PROVIDER must be one of"],
  [{ ...ONE, MODEL_BASE_URL: "localhost:11434" }, "MODEL_BASE_URL must be an http"],
  [{ ...ONE, MODEL_BASE_URL: "http://me:hunter2@127.0.0.1" }, "MODEL_BASE_URL must be an http"],
  [{ ...ONE, MODEL_CONTEXT: "8k" }, "MODEL_CONTEXT must be a whole number"],
  [{ ...ONE, MODEL_STREAM: "maybe" }, "MODEL_STREAM must be true or false"],
  [{ ...ONE, MODEL_PRICES: '{"input": 1}' }, "MODEL_PRICES.output must be"],
  [{ ...ONE, MODEL_API_KEY: "Bearer hunter2" }, "MODEL_API_KEY holds a space"],
  [{ ...ONE, MODEL_EFFORT: "max" }, "MODEL_EFFORT must be one of none, low, medium, high"],
  [{ ...ONE, MODEL_EXTRA_BODY: "{hunter2" }, "MODEL_EXTRA_BODY must be a JSON object"],
  [{ ...ONE, MODEL_EXTRA_BODY: '{"max_tokens": 9000}' }, "MODEL_EXTRA_BODY must not set"],
  [
    { MODELS: [{ ...LIST[0], extra_body: { generationConfig: { maxOutputTokens: null } } }] },
    "extra_body must not set",
  ],
  [{ MODELS: "{hunter2" }, "MODELS must be a JSON list"],
  [{ MODELS: [] }, "MODELS must be a JSON list"],
  [{ MODELS: [{ ...LIST[0], api_key: "hunter2" }] }, 'MODELS[0]: Unrecognized key: "api_key"'],
  [{ MODELS: [{ ...LIST[0], key_secret: "hunter2" }] }, "MODELS[0].key_secret must be the name"],
  [{ MODELS: [LIST[0], LIST[0]] }, "MODELS[1].name is already"],
  [{ MODELS: LIST }, "DEEP_KEY is not set"],
])("%j is refused: %s", (env, message) => {
  const read = (): unknown => readModelConfigs(env);
  expect(read).toThrow(ModelConfigError);
  expect(read).toThrow(message);
  expect(read).not.toThrow("hunter2");
});
