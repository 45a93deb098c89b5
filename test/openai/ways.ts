import { createOpenAI } from "@ai-sdk/openai";
import type { AIMessage, AIMessageChunk } from "@langchain/core/messages";
import { ChatOpenAI } from "@langchain/openai";
import { generateText, jsonSchema, type ModelMessage, streamText } from "ai";
import type { ChatCompletionMessageParam } from "openai/resources/chat/completions";
import type { ResponseInputItem } from "openai/resources/responses/responses";
import { z } from "zod";
import { labelOf, labelSchema } from "../../src/api/openai/label.ts";
import type { Deployment } from "../runs/deployment.ts";
import { clientOf, runIn, user } from "./client.ts";

// LangChain would send traces away if the developer's shell turned them on.
for (const name of Object.keys(process.env)) if (/^LANG(?:SMITH|CHAIN)_/.test(name)) delete process.env[name];

export interface Options {
  model: string;
  system?: string;
  /** Offers a tool, with this choice. */
  toolChoice?: "auto" | "required";
  store?: false;
  /** Keeps only the id of the last reply, in place of the messages. Responses only. */
  byPreviousId?: true;
  maxRetries?: number;
}

export interface Reply {
  text: string;
  label: z.infer<typeof labelSchema>;
}

/** Each call is the next turn of one conversation, which is kept as the client's own docs keep it. */
export type Chat = (text: string) => Promise<Reply>;

interface Mode {
  route: "chat" | "responses";
  streams: boolean;
}

const TOOL = { name: "search", parameters: { type: "object" as const, properties: {} }, strict: false };

function official(cairn: Deployment, { route, streams }: Mode, options: Options): Chat {
  const { model, system, toolChoice: tool_choice, store, byPreviousId, maxRetries = 2 } = options;
  const { chat, responses } = clientOf(cairn).withOptions({ maxRetries });
  const opening = system ? [{ role: "system" as const, content: system }] : [];
  const messages: ChatCompletionMessageParam[] = [...opening];
  const input: ResponseInputItem[] = [...opening];
  let previous_response_id: string | undefined;
  return async (text) => {
    if (route === "chat") {
      messages.push(user(text));
      const tools = tool_choice && [{ type: "function" as const, function: TOOL }];
      const body = { model, messages, tools, tool_choice, store };
      const reply = await (streams
        ? chat.completions.stream(body).finalChatCompletion()
        : chat.completions.create(body));
      messages.push(...reply.choices.map(({ message }) => message));
      return { text: reply.choices[0]?.message.content ?? "", label: labelOf(runIn(reply)) };
    }
    input.push(user(text));
    const tools = tool_choice && [{ type: "function" as const, ...TOOL }];
    const body = { model, input, tools, tool_choice, store, previous_response_id };
    const reply = await (streams ? responses.stream(body).finalResponse() : responses.create(body));
    if (byPreviousId) [previous_response_id, input.length] = [reply.id, 0];
    else input.push(...(reply.output as ResponseInputItem[]));
    return { text: reply.output_text, label: labelOf(runIn(reply)) };
  };
}

function aiSdk({ server, tenant }: Deployment, { route, streams }: Mode, options: Options): Chat {
  const { system: instructions, toolChoice, store, byPreviousId, maxRetries } = options;
  const provider = createOpenAI({ baseURL: `${server.url}/v1`, apiKey: tenant.apiKey });
  const model = route === "chat" ? provider.chat(options.model) : provider(options.model);
  const tools = toolChoice && { search: { inputSchema: jsonSchema(TOOL.parameters) } };
  const messages: ModelMessage[] = [];
  let previousResponseId: string | undefined;
  return async (text) => {
    messages.push(user(text));
    const providerOptions = { openai: { store, previousResponseId } };
    const asked = { model, instructions, messages, tools, toolChoice, maxRetries, providerOptions };
    const settings = { ...asked, telemetry: { isEnabled: false } };
    let label: unknown;
    const result = streams
      ? streamText({ ...settings, include: { rawChunks: true }, onError: () => {} })
      : await generateText(settings);
    if ("stream" in result) {
      for await (const part of result.stream) {
        if (part.type === "error") throw part.error;
        const raw = part.type === "raw" ? (part.rawValue as { response?: unknown }) : {};
        const run = runIn(raw.response ?? raw);
        if (run) label = labelOf(run);
      }
    } else {
      const headers = result.finalStep.response.headers ?? {};
      const needs_review = JSON.parse(headers["cairn-needs-review"] ?? "null");
      label = { run_id: headers["cairn-run-id"], verification: headers["cairn-verification"], needs_review };
    }
    if (byPreviousId) [previousResponseId, messages.length] = [(await result.finalStep).response.id, 0];
    else messages.push(...(await result.responseMessages));
    return { text: await result.text, label: labelSchema.parse(label) };
  };
}

const metadataSchema = z.union([
  z.object({ output: z.array(z.looseObject({})) }).transform(({ output }) => output.at(-1)?.cairn),
  z.object({ usage: z.looseObject({}) }).transform(({ usage }) => usage.cairn),
]);

function langChain({ server, tenant }: Deployment, { route, streams }: Mode, options: Options): Chat {
  const { system, toolChoice, store, byPreviousId, maxRetries } = options;
  // On the route for responses, LangChain sends only a choice that names its tool.
  const tool_choice = toolChoice === "required" ? TOOL.name : toolChoice;
  const model = new ChatOpenAI({
    model: options.model,
    apiKey: tenant.apiKey,
    configuration: { baseURL: `${server.url}/v1` },
    useResponsesApi: route === "responses",
    zdrEnabled: store === false,
    maxRetries,
  });
  const messages: (AIMessage | AIMessageChunk | [string, string])[] = system ? [["system", system]] : [];
  const tools = tool_choice && [{ type: "function" as const, function: TOOL }];
  let previous_response_id: string | undefined;
  return async (text) => {
    messages.push(["user", text]);
    const settings = { tools, tool_choice, previous_response_id };
    const reply = streams
      ? (await Array.fromAsync(await model.stream(messages, settings))).reduce((whole, chunk) => whole.concat(chunk))
      : await model.invoke(messages, settings);
    if (byPreviousId) [previous_response_id, messages.length] = [reply.id, 0];
    else messages.push(reply);
    return { text: reply.text, label: labelSchema.parse(metadataSchema.parse(reply.response_metadata)) };
  };
}

export interface Way extends Mode {
  client: string;
  name: string;
  open(cairn: Deployment, options: Options): Chat;
}

/** Each real client, on each route, streamed and not. */
export const WAYS: Way[] = Object.entries({ official, aiSdk, langChain }).flatMap(([client, open]) =>
  (["chat", "responses"] as const).flatMap((route) =>
    [false, true].map((streams) => ({
      client,
      route,
      streams,
      name: `${client} on ${route}${streams ? ", streamed" : ""}`,
      open: (cairn: Deployment, options: Options) => open(cairn, { route, streams }, options),
    })),
  ),
);
