import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { DEFAULT_MODEL } from "../../cli/local-model/cache.ts";
import { downloadModel } from "../../cli/local-model/download.ts";
import { HubRefusal } from "../../cli/local-model/errors.ts";
import { askHub, hubFrom, listFiles } from "../../cli/local-model/hub.ts";
import { startLocalModel } from "../../cli/local-model/index.ts";
import { hubSource, parseSource } from "../../cli/local-model/source.ts";
import { startStandInHub } from "../../cli/local-model/stand-in-hub.ts";
import { spawnGuarded } from "../../cli/process/guarded.ts";
import { firstJsonLine, temporaryFolder } from "../../cli/process/test-support.ts";

const SMALL = hubSource("HuggingFaceTB/SmolLM2-135M-Instruct");
const MAIN = fileURLToPath(new URL("../../cli/main.ts", import.meta.url));

const cacheHome = mkdtempSync(join(tmpdir(), "cairn-model-"));
afterAll(() => rmSync(cacheHome, { recursive: true, force: true }));

const inherited = Object.entries(process.env).filter(([name]) => !/^(MODELS?(_|$)|LOCAL_MODEL$)/.test(name));
const env = { ...Object.fromEntries(inherited), XDG_CACHE_HOME: cacheHome };
const hub = hubFrom(env);

/** Only a refusal skips the tests. A hub that cannot be reached fails them. */
async function findRefusal() {
  try {
    const { repository } = SMALL;
    await listFiles(hub, repository);
    const path = `${repository}/resolve/main/model.safetensors`;
    await (await askHub(hub, { repository, path, headers: { range: "bytes=0-0" } })).body.cancel();
  } catch (error) {
    if (!(error instanceof HubRefusal)) throw error;
    console.warn(`Skipped: ${error.message}`);
    return error;
  }
}

/** Starts Cairn, makes one call through the Worker, and ends it. */
async function expectOneCall(settings, model) {
  const folder = temporaryFolder();
  const args = [MAIN, "serve", "--port", "0", "--data", join(folder, "data"), "--json"];
  const server = spawnGuarded(process.execPath, args, { cwd: folder, env: { ...env, ...settings }, stdout: "pipe" });
  onTestFinished(server.stop);
  const { url, api_key } = await firstJsonLine(server.child.stdout);
  const response = await fetch(`${url}/v1/runs`, {
    method: "POST",
    headers: { authorization: `Bearer ${api_key}`, "content-type": "application/json" },
    body: JSON.stringify({ problem: "What is 2 + 3?", program: "general", strategy: "direct" }),
  });
  const run = await response.json();
  await server.stop();
  // So small a model may write an answer that cannot be read, so only the call is judged.
  expect(JSON.stringify(run.models), JSON.stringify(run)).toContain(model);
  expect(run.usage).toMatchObject({ calls: 1, estimated: false });
  expect(run.usage.input_tokens).toBeGreaterThan(50);
  expect(run.usage.output_tokens).toBeGreaterThan(0);
}

function filesOf(source) {
  return readdirSync(join(cacheHome, "cairn/models", source.key), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => ({ path, size: statSync(path).size }))
    .sort((a, b) => b.size - a.size);
}

async function start(requested) {
  const model = await startLocalModel({ requested, env, log: () => {} });
  onTestFinished(model.stop);
  return model;
}

async function promptTokens({ baseUrl, model }) {
  const messages = [
    { role: "system", content: "Be brief." },
    { role: "user", content: "What is 2 + 3?" },
  ];
  const body = JSON.stringify({ model, messages, max_tokens: 1 });
  return (await (await fetch(`${baseUrl}/chat/completions`, { method: "POST", body })).json()).usage.prompt_tokens;
}

describe.skipIf(await findRefusal())("the 135M model", () => {
  test("from safetensors: download, import and a call through the Worker", async () => {
    await expectOneCall({ LOCAL_MODEL: SMALL.repository }, "smollm2-135m-instruct");
    // Only the quantized weights stay: the download alone is 269 MB.
    const [weights, next] = filesOf(SMALL);
    expect(weights.size).toBeLessThan(120e6);
    expect(next.size).toBeLessThan(1e5);
  });

  test("as the default comes, a GGUF file from a hub; and again with the hub gone", async () => {
    await (await start(SMALL.repository)).stop();
    const gguf = readFileSync(filesOf(SMALL)[0].path);
    expect(gguf.toString("latin1", 0, 4)).toBe("GGUF");
    const standIn = await startStandInHub({
      [DEFAULT_MODEL.repository]: { "SmolLM3-Q4_K_M.gguf": gguf },
    });
    onTestFinished(standIn.close);
    const settings = { HF_ENDPOINT: standIn.endpoint, HF_TOKEN: "" };
    await expectOneCall(settings, "smollm3-3b");
    expect(standIn.requests).toHaveLength(2);
    await standIn.close();
    await expectOneCall(settings, "smollm3-3b");
  });

  test("a ChatML template that Ollama does not recognise is supplied, and a model with none is refused", async () => {
    const known = await start(SMALL.repository);
    const expected = await promptTokens(known);
    await known.stop();

    const folder = join(temporaryFolder(), "small");
    mkdirSync(folder);
    for (const { name, path } of await downloadModel(hub, SMALL, join(folder, "../download"), { log: () => {} })) {
      writeFileSync(join(folder, name), readFileSync(path));
    }
    const configPath = join(folder, "tokenizer_config.json");
    const config = JSON.parse(readFileSync(configPath, "utf8"));
    const padded = `{# ${"unlike any known template ".repeat(40)} #}${config.chat_template}`;
    writeFileSync(configPath, JSON.stringify({ ...config, chat_template: padded }));
    const fromFolder = await start(folder);
    expect(await promptTokens(fromFolder)).toBe(expected);
    await fromFolder.stop();

    const ggufPath = join(folder, "../padded.gguf");
    writeFileSync(ggufPath, readFileSync(filesOf(parseSource(folder))[0].path));
    expect(await promptTokens(await start(ggufPath))).toBe(expected);

    // A model that thinks unless it is told not to is told so, and its reply is begun with an empty thought.
    writeFileSync(configPath, JSON.stringify({ ...config, chat_template: `{# /no_think #}${config.chat_template}` }));
    const thinker = await start(folder);
    const shown = await fetch(new URL("/api/show", thinker.baseUrl), {
      method: "POST",
      body: JSON.stringify({ model: thinker.model }),
    });
    expect((await shown.json()).template).toMatch(/Reasoning Mode: \/no_think.*<think>\s+<\/think>\n$/s);
    expect(await promptTokens(thinker)).toBeGreaterThan(expected);
    await thinker.stop();

    writeFileSync(configPath, JSON.stringify({ ...config, chat_template: undefined }));
    await expect(start(folder)).rejects.toThrow("has no chat template");
  });

  test("weights that are cut short are refused", async () => {
    await (await start(SMALL.repository)).stop();
    const path = join(temporaryFolder(), "short.gguf");
    writeFileSync(path, readFileSync(filesOf(SMALL)[0].path).subarray(0, 50e6));
    await expect(start(path)).rejects.toThrow(/could not (import|load) .*short\.gguf/);
  });
});
