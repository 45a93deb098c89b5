import type { JsonObject } from "../../lib/json.ts";
import { followRun } from "../../service/runs/follow.ts";
import { EVENT_STREAM } from "../event-stream.ts";
import { type Operation, operation } from "../operation.ts";
import { RUN_HEADERS } from "../routes/runs.ts";
import { askedInChat, chatFraming, chatRequestSchema, completionOf, completionSchema } from "./chat.ts";
import { answerOf, OPENAI_ERRORS } from "./errors.ts";
import { LABEL_HEADERS, waitForLabel } from "./label.ts";
import { getModel, listModels, modelListSchema, modelSchema } from "./models.ts";
import { reasoningOf } from "./reasoning.ts";
import { responseFraming } from "./response-events.ts";
import { askedInResponse, completedResponse, responseRequestSchema, responseSchema } from "./responses.ts";
import { startRun } from "./start.ts";
import { streamAnswer } from "./stream.ts";

const COMMON = { access: "run", errors: OPENAI_ERRORS } as const;
const ANSWERING = {
  ...COMMON,
  headers: RUN_HEADERS,
  programIn: ({ model }: JsonObject) => model,
  method: "post",
  description:
    "The user's last message is the problem, system messages are its instructions, and earlier turns its context. A run with no answer is an error.",
  otherResponses: { 200: { description: "With `stream`", content: EVENT_STREAM, headers: LABEL_HEADERS } },
} as const;

export const openAiOperations: Operation[] = [
  operation({
    ...ANSWERING,
    id: "createChatCompletion",
    path: "/v1/chat/completions",
    summary: "Solve a problem, as a chat completion",
    body: chatRequestSchema,
    response: completionSchema,
    handle: async ({ c, caller, body }) => {
      const row = await startRun(c, caller, body, askedInChat(body));
      if (body.stream) return streamAnswer(c, followRun(caller, row), chatFraming(row, body));
      return completionOf(await waitForLabel(c, caller, row));
    },
  }),
  operation({
    ...ANSWERING,
    id: "createResponse",
    path: "/v1/responses",
    summary: "Solve a problem, as a response",
    body: responseRequestSchema,
    response: responseSchema,
    handle: async ({ c, caller, body }) => {
      const row = await startRun(c, caller, body, await askedInResponse(caller, body));
      if (body.stream) return streamAnswer(c, followRun(caller, row), responseFraming(row, body));
      const run = await waitForLabel(c, caller, row);
      return completedResponse(run, body, reasoningOf(run), answerOf(run));
    },
  }),
  operation({
    ...COMMON,
    id: "listModels",
    method: "get",
    path: "/v1/models",
    summary: "List the programs, as models",
    response: modelListSchema,
    handle: ({ caller }) => listModels(caller),
  }),
  operation({
    ...COMMON,
    id: "getModel",
    method: "get",
    path: "/v1/models/{id}",
    summary: "Read a program or a version, as a model",
    response: modelSchema,
    handle: ({ caller, params }) => getModel(caller, params.id),
  }),
];
