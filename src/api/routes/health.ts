import { z } from "zod";
import { ENGINE_REVISION } from "../../engine/run.ts";
import { assertReady } from "../../service/runs/ready.ts";
import { type Operation, operation } from "../operation.ts";

export const healthOperations: Operation[] = [
  operation({
    id: "getHealth",
    method: "get",
    path: "/health",
    summary: "Learn whether runs can be served",
    description:
      "503 while the database does not answer, a migration is not applied, or no model is configured. It calls no model.",
    access: "public",
    response: z.object({ status: z.literal("ok"), engine_revision: z.int() }),
    handle: async ({ c }) => {
      await assertReady(c.env);
      return { status: "ok" as const, engine_revision: ENGINE_REVISION };
    },
  }),
];
