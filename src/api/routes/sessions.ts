import { z } from "zod";
import { deletedSchema } from "../../service/common/fields.ts";
import { idCursor, pageQuerySchema, pageSchema } from "../../service/common/page.ts";
import { drawMermaid } from "../../service/sessions/mermaid.ts";
import { sessionSchema, sessionSummarySchema } from "../../service/sessions/schemas.ts";
import { deleteSession, getSession, listSessions } from "../../service/sessions/sessions.ts";
import { type Operation, operation } from "../operation.ts";

export const sessionOperations: Operation[] = [
  operation({
    id: "listSessions",
    method: "get",
    path: "/v1/sessions",
    summary: "List sessions, newest first",
    access: "run",
    query: pageQuerySchema(idCursor("ses")),
    response: pageSchema(sessionSummarySchema),
    handle: ({ caller, query }) => listSessions(caller, query),
  }),
  operation({
    id: "getSession",
    method: "get",
    path: "/v1/sessions/{id}",
    summary: "Read a session's graph",
    access: "run",
    query: z.strictObject({ format: z.enum(["json", "mermaid"]).default("json") }),
    response: sessionSchema,
    otherResponses: { 200: { description: "A flowchart", content: { "text/plain": { schema: { type: "string" } } } } },
    handle: async ({ c, caller, params, query }) => {
      const session = await getSession(caller, params.id);
      return query.format === "mermaid" ? c.text(drawMermaid(session)) : session;
    },
  }),
  operation({
    id: "deleteSession",
    method: "delete",
    path: "/v1/sessions/{id}",
    summary: "Erase a session and its runs",
    access: "manage",
    response: deletedSchema,
    handle: async ({ caller, params: { id } }) => {
      await deleteSession(caller, id);
      return { id, deleted: true as const };
    },
  }),
];
