import { randomBytes } from "node:crypto";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { Run } from "../../src/service/runs/schemas.ts";
import { Deployment, until } from "../runs/deployment.ts";
import { after, PUZZLE, simulated } from "../runs/models.ts";
import { modelVars } from "../support/server.ts";
import { hasPhoenix, type Phoenix, type ShownSpan, startPhoenix } from "./phoenix.ts";

const COINS = "Ada starts with 9 coins. On day 1, Ada finds 3 more. How many coins does Ada have after day 1?";

const hex = (bytes: number): string => randomBytes(bytes).toString("hex");
const traceIdOf = ({ id }: Run): string => id.replace("run_", "");
const ofKind = (spans: ShownSpan[], kind: string): ShownSpan[] => spans.filter((span) => span.span_kind === kind);
const valuesOf = (spans: ShownSpan[], name: string): unknown[] => spans.map((span) => span.attributes[name]).sort();

describe.skipIf(!hasPhoenix)("traces, as a real collector shows them", () => {
  let phoenix: Phoenix;
  let more: Record<string, string> = {};
  beforeAll(async () => {
    phoenix = await startPhoenix();
  });
  afterAll(() => phoenix.stop());
  const cairn = new Deployment((url) => ({ ...modelVars(url), OTEL_EXPORTER_OTLP_ENDPOINT: phoenix.url, ...more }));

  test("a run is an agent's span over its calls and checks, with none of its text", async () => {
    const run = await cairn.solve({ problem: COINS, strategy: "cr", user: "Ada" });
    const spans = await phoenix.spans(traceIdOf(run));
    const [[root], calls, checks] = [ofKind(spans, "AGENT"), ofKind(spans, "LLM"), ofKind(spans, "TOOL")];
    expect(root).toMatchObject({
      name: "invoke_agent general",
      parent_id: null,
      attributes: {
        "cairn.run_id": run.id,
        "cairn.tenant_id": cairn.tenant.id,
        "cairn.verification": "checked",
        "cairn.evidence.class": "two_kinds_agree",
        "session.id": run.session_id,
      },
    });
    expect(Date.parse(String(root?.end_time))).toBe(Date.parse(String(run.finished_at)));
    expect([...calls, ...checks].map((span) => span.parent_id)).toEqual(
      Array(spans.length - 1).fill(root?.context.span_id),
    );
    expect(checks.filter(({ name }) => name === "execute_tool check_solution")).toHaveLength(2);

    const transcript = (await cairn.api.get(`/v1/runs/${run.id}/transcript`)).body.data;
    expect(valuesOf(calls, "cairn.role")).toEqual(["cot", "pal"]);
    for (const { key, usage, started_at, duration_ms } of transcript) {
      const span = calls.find(({ attributes }) => attributes["cairn.key"] === key) ?? expect.unreachable();
      expect(span.attributes).toMatchObject({
        "llm.provider": "openai",
        "llm.model_name": "simulator",
        "llm.token_count.prompt": usage.input_tokens,
        "llm.token_count.completion": usage.output_tokens,
      });
      const start = Date.parse(started_at);
      expect([span.start_time, span.end_time].map(Date.parse)).toEqual([start, start + duration_ms]);
    }
    expect(JSON.stringify(spans)).not.toMatch(/Ada|coins/);
  });

  test("a check that refutes says so, and a run that fails is an error", async () => {
    cairn.model = () => "Reasoning: Easy.\nAnswer: 8 + 3 + 8 + 3";
    const refuted = await phoenix.spans(traceIdOf(await cairn.solve({ ...PUZZLE, strategy: "cot" })));
    expect(ofKind(refuted, "TOOL")).toMatchObject([
      { name: "execute_tool check_answer", attributes: { "cairn.verdict": "invalid" } },
    ]);
    expect(refuted.filter((span) => span.status_code === "ERROR")).toEqual([]);

    cairn.model = () => "Reasoning: 9 + 3 = 13.\nAnswer: 13";
    const slipped = await cairn.solve({ problem: COINS, strategy: "cr", limits: { max_calls: 2 } });
    expect(valuesOf(await phoenix.spans(traceIdOf(slipped)), "cairn.verdict")).toContain("invalid");

    cairn.model = () => ({ status: 400, body: { error: { message: "Ada is not allowed." } } });
    const failed = await phoenix.spans(traceIdOf(await cairn.solve({ problem: COINS, strategy: "cot" })));
    const error = { status_code: "ERROR", attributes: { "error.type": "model_bad_request" } };
    expect(failed).toMatchObject([error, error]);
    expect(JSON.stringify(failed)).not.toContain("Ada");
  });

  test("runs join their caller's trace, also through OpenAI's protocol", async () => {
    const [traceId, spanId] = [hex(16), hex(8)];
    const headers = { traceparent: `00-${traceId}-${spanId}-01` };
    await cairn.api.post("/v1/runs", { problem: COINS, strategy: "cot" }, headers);
    const chat = { model: "general", messages: [{ role: "user", content: COINS }], cairn: { strategy: "cot" } };
    await cairn.api.post("/v1/chat/completions", chat, headers);
    const spans = await phoenix.spans(traceId, 2);
    expect(ofKind(spans, "AGENT").map((span) => span.parent_id)).toEqual([spanId, spanId]);
  });

  test("a run that is resumed after a kill is one trace, with each call once", async () => {
    const undisturbed = await cairn.solve(PUZZLE);
    const whole = await phoenix.spans(traceIdOf(undisturbed));
    cairn.requests.length = 0;
    cairn.model = after(1);
    const [traceId, spanId] = [hex(16), hex(8)];
    const traceparent = `00-${traceId}-${spanId}-01`;
    const { body: begun } = await cairn.api.post("/v1/runs", { ...PUZZLE, background: true }, { traceparent });
    await until(() => cairn.requests.length === 2);
    await cairn.restart(() => {
      cairn.model = simulated();
    });
    const run = await cairn.finished(begun);

    const spans = await phoenix.spans(traceId);
    expect(spans).toHaveLength(whole.length + 1);
    expect(ofKind(spans, "AGENT")).toMatchObject([{ parent_id: spanId, attributes: { "cairn.status": "completed" } }]);
    expect(ofKind(spans, "LLM")).toHaveLength(run.usage.calls);
    expect(valuesOf(ofKind(spans, "TOOL"), "cairn.key")).toEqual(valuesOf(ofKind(whole, "TOOL"), "cairn.key"));
    expect(spans.filter((span) => span.status_code === "ERROR")).toMatchObject([
      { span_kind: "LLM", attributes: { "error.type": "interrupted", "cairn.usage.estimated": true } },
    ]);
  });

  test("prompts and replies are shown once the operator asks for them", async () => {
    more = { OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: "true" };
    await cairn.restart();
    const reply = 'Reasoning: "Zwölf" 🪙, since 9 + 3 = 12.\nAnswer: 12';
    cairn.model = () => reply;
    const spans = await phoenix.spans(traceIdOf(await cairn.solve({ problem: COINS, strategy: "cot" })));
    const [call] = ofKind(spans, "LLM");
    const sent = cairn.requests[0]?.body.messages ?? [];
    expect(call?.attributes).toMatchObject({
      [`llm.input_messages.${sent.length - 1}.message.content`]: sent.at(-1)?.content,
      "llm.output_messages.0.message.content": reply,
    });
    expect(JSON.stringify(ofKind(spans, "AGENT"))).toContain(COINS);
  });
});
