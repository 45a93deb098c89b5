import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ZodError } from "zod";
import { route } from "../../client/http.ts";
import { matchPath } from "../../console/lib/router.ts";
import { messageSchema, readConversation } from "../../src/api/openai/conversation.ts";
import { MODEL_SETTINGS, ModelConfigError, modelSecretNames, readModelConfigs } from "../../src/models/config.ts";
import { PROVIDERS } from "../../src/models/providers/index.ts";
import { ServiceError } from "../../src/service/common/errors.ts";
import { read, xlsx } from "../datasets/files.ts";
import { awkwardText } from "../support/awkward-text.ts";
import { cases, mutatedJson, mutatedText, unless } from "./mutations.ts";

const BODIES = [
  {
    choices: [{ message: { content: [{ type: "text", text: "a" }] }, delta: { content: "b" }, finish_reason: "stop" }],
    usage: { prompt_tokens: 5, completion_tokens: 2, total_tokens: 9, prompt_tokens_details: { cached_tokens: 1 } },
  },
  { content: [{ text: "a" }], stop_reason: "end_turn", usage: { input_tokens: 5, output_tokens: 2 } },
  {
    candidates: [{ content: { parts: [{ text: "a", thought: false }] }, finishReason: "STOP" }],
    usageMetadata: { promptTokenCount: 5, candidatesTokenCount: 2, totalTokenCount: 7 },
  },
  { result: { response: "a", usage: { prompt_tokens: 5, completion_tokens: 2 } } },
];

test("each provider reads any body as text with whole counts of tokens, or refuses it", async () => {
  const holds = fc.property(mutatedJson(BODIES), (body) => {
    for (const provider of Object.values(PROVIDERS)) {
      const { text = "", tokens } = unless(ZodError, () => provider.read([body])) ?? {};
      expect(text).toBeTypeOf("string");
      expect(Object.values(tokens ?? {}).filter((count) => !Number.isInteger(count) || count < 0)).toEqual([]);
    }
  });
  await fc.assert(holds, cases(200));
});

test("any settings give models with an address, or name their fault", async () => {
  const model = { name: "a", base_url: "https://models.example/v1", model: "m", key_secret: "KEY", context: 4096 };
  const samples = [
    { KEY: "k", MODELS: [{ ...model, prices: { input: 1, output: 2 } }] },
    { KEY: "k", MODELS: JSON.stringify([model]) },
    { MODEL_PROVIDER: "gemini", MODEL_NAME: "m", MODEL_API_KEY: "k", MODEL_CONTEXT: "4096" },
  ];
  const holds = fc.property(mutatedJson(samples), (given) => {
    const env = { ...Object(given) };
    const needed = [...MODEL_SETTINGS, ...modelSecretNames(env)];
    const configs = unless(ModelConfigError, () => readModelConfigs(env)) ?? [];
    expect(configs.filter(({ base_url }) => !URL.canParse(base_url))).toEqual([]);
    const passedOn = Object.fromEntries(needed.map((name) => [name, env[name]]));
    expect(unless(ModelConfigError, () => readModelConfigs(passedOn)) ?? []).toEqual(configs);
  });
  await fc.assert(holds, cases(200));
});

test("any OpenAI conversation gives the user's last text, or is refused", async () => {
  const sample = [
    { role: "system", content: "Be brief." },
    { type: "message", role: "user", content: [{ type: "text", text: "2 + 2" }] },
  ];
  const holds = fc.property(mutatedJson([sample]), (given) => {
    const messages = messageSchema.array().safeParse(given).data ?? [];
    const conversation = unless(ServiceError, () => readConversation(messages, "messages"));
    if (!conversation) return;
    const content = messages.findLast(({ role, type }) => role === "user" && type !== "reasoning")?.content ?? [];
    const parts = typeof content === "string" ? [content] : content.map(({ text, refusal }) => text ?? refusal);
    expect(conversation.text.replace(/\s/g, "")).toBe(parts.join("").replace(/\s/g, ""));
  });
  await fc.assert(holds, cases(200));
});

test("a workbook with any number, format or XML in it is read or refused", async () => {
  const stored = mutatedText("45123.5", "0.125", "-7", "1E+21");
  const format = mutatedText("yyyy-mm-dd hh:mm", "0.00%", "# ?/?", "000.0", '[h]:mm;"a"@');
  const sheet = mutatedText(
    '<worksheet><sheetData><row r="1"><c r="A1" t="s"><v>0</v></c></row><row r="2"><c r="A2" s="1"><v>1.5</v></c>' +
      '<c r="B2" t="inlineStr"><is><t>a &amp; b</t></is></c></row></sheetData></worksheet>',
  );
  const holds = fc.property(stored, format, fc.option(sheet, { freq: 2 }), (number, code, xml) => {
    const parts: Record<string, string> = xml === null ? {} : { "xl/worksheets/sheet0.xml": xml };
    const file = xlsx({ Sheet: [["question"], [[number, code]]] }, parts);
    expect(unless(ServiceError, () => read(file).items)).not.toEqual([]);
  });
  await fc.assert(holds, cases(100));
});

test("any address matches a console route with one value, or does not match", async () => {
  const holds = fc.property(mutatedText("/runs/run_01", "/runs/Caf%C3%A9%2F/"), (path) => {
    expect(matchPath("/runs/:id", path) ?? [""]).toHaveLength(1);
  });
  await fc.assert(holds, cases(200));
});

test("a console route gives back the value that its link was made from", async () => {
  const names = awkwardText.filter((name) => name !== "" && name.isWellFormed());
  const holds = fc.property(names, (name) => {
    expect(matchPath("/datasets/:name", route`/datasets/${name}`)).toEqual([name]);
  });
  await fc.assert(holds, cases(200));
});
