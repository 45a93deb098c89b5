import { build } from "esbuild";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { expect, onTestFinished, test } from "vitest";
import { eventStream, openAiReply, type ScriptedResponse, startModelServer } from "../../test/support/model-server.ts";
import { TEST_REQUEST } from "../../test/support/served-model.ts";

const WORKER = `
  import { modelRegistry } from "./index.ts";
  export default {
    async fetch(incoming, env) {
      const { name, request, timeoutMs } = await incoming.json();
      const options = { earlier: [], timeoutMs, signal: new AbortController().signal };
      return Response.json(await modelRegistry(env).get(name).attempt(request, options));
    },
  };`;

const RESPONSES: Record<string, ScriptedResponse> = {
  "openai-compatible": openAiReply("4"),
  "workers-ai": eventStream([{ choices: [{ delta: { content: "4" } }] }, "[DONE]"]),
  anthropic: { body: { content: [{ type: "text", text: "4" }], stop_reason: "end_turn" } },
  gemini: { body: { candidates: [{ content: { parts: [{ text: "4" }] }, finishReason: "STOP" }] } },
};

test("every provider works in workerd without nodejs_compat, and remembers across requests", async () => {
  const server = await startModelServer(({ path, body }) => {
    const name = path.split("/")[2] ?? "";
    if (name === "picky") return body.stop ? { status: 400, body: { error: "stop is not supported" } } : "4";
    return RESPONSES[name] ?? { body: "{", end: "stall" };
  });
  onTestFinished(server.stop);
  const MODELS = [...Object.keys(RESPONSES), "picky", "stalling"].map((name) => ({
    model: name,
    provider: name in RESPONSES ? name : undefined,
    base_url: `${server.url}/${name}`,
  }));
  const stdin = { contents: WORKER, resolveDir: import.meta.dirname };
  const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false, external: ["node:*"] });
  const miniflare = new Miniflare(
    convertV4MiniflareOptions({
      modules: [{ type: "ESModule", path: "worker.js", contents: outputFiles[0]?.text }],
      compatibilityDate: "2026-10-01",
      compatibilityFlags: ["no_nodejs_compat", "no_nodejs_compat_v2"],
      bindings: { MODELS: JSON.stringify(MODELS) },
      cf: false,
    }),
  );
  onTestFinished(() => miniflare.dispose());
  const ask = async (name: string, timeoutMs = 30_000): Promise<unknown> => {
    const body = JSON.stringify({ name, request: TEST_REQUEST, timeoutMs });
    return (await fetch(await miniflare.ready, { method: "POST", body })).json();
  };

  for (const name of Object.keys(RESPONSES)) expect(await ask(name)).toMatchObject({ reply: { text: "4" } });
  expect(await ask("picky")).toMatchObject({ failure: { code: "parameter_refused" } });
  expect(await ask("picky")).toMatchObject({ reply: { text: "4" } });
  expect(await ask("stalling", 200)).toMatchObject({ failure: { code: "model_timeout" }, tokens: null });
});
