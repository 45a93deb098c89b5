import { pageSchema } from "../../service/common/page.ts";
import { getProgram } from "../../service/programs/programs.ts";
import { analyzeRollout } from "../../service/rollouts/analyze.ts";
import { commandRollout } from "../../service/rollouts/commands.ts";
import { createRollout } from "../../service/rollouts/create.ts";
import { getRolloutRow, listRollouts, readRollout } from "../../service/rollouts/read.ts";
import {
  type RolloutCommand,
  rolloutFilterSchema,
  rolloutRequestSchema,
  rolloutSchema,
  rolloutSummarySchema,
} from "../../service/rollouts/schemas.ts";
import { type Operation, operation } from "../operation.ts";

function command(name: RolloutCommand, summary: string): Operation {
  return operation({
    id: `${name}Rollout`,
    method: "post",
    path: `/v1/rollouts/{id}/${name}`,
    summary,
    access: "manage",
    response: rolloutSchema,
    handle: ({ caller, params }) => commandRollout(caller, params.id, name),
  });
}

export const rolloutOperations: Operation[] = [
  operation({
    id: "createRollout",
    method: "post",
    path: "/v1/programs/{name}/rollouts",
    summary: "Send a growing share of a program's traffic to a candidate version",
    description: "A program has one rollout going at a time.",
    access: "manage",
    body: rolloutRequestSchema,
    status: 201,
    response: rolloutSchema,
    handle: async ({ caller, params, body }) => readRollout(caller, await createRollout(caller, params.name, body)),
  }),
  operation({
    id: "listProgramRollouts",
    method: "get",
    path: "/v1/programs/{name}/rollouts",
    summary: "List a program's rollouts, newest first",
    access: "manage",
    query: rolloutFilterSchema.omit({ program: true }),
    response: pageSchema(rolloutSummarySchema),
    handle: async ({ caller, params, query }) =>
      listRollouts(caller, { ...query, program: (await getProgram(caller, params.name)).name }),
  }),
  operation({
    id: "listRollouts",
    method: "get",
    path: "/v1/rollouts",
    summary: "List rollouts, newest first",
    access: "manage",
    query: rolloutFilterSchema,
    response: pageSchema(rolloutSummarySchema),
    handle: ({ caller, query }) => listRollouts(caller, query),
  }),
  operation({
    id: "getRollout",
    method: "get",
    path: "/v1/rollouts/{id}",
    summary: "Read a rollout, with its forecast, decisions and history",
    access: "manage",
    response: rolloutSchema,
    handle: async ({ caller, params }) => readRollout(caller, await getRolloutRow(caller, params.id)),
  }),
  operation({
    id: "analyzeRollout",
    method: "post",
    path: "/v1/rollouts/{id}/analyze",
    summary: "Do now what the cron trigger would",
    access: "manage",
    response: rolloutSchema,
    handle: async ({ caller, params }) => {
      await analyzeRollout(caller, await getRolloutRow(caller, params.id));
      return readRollout(caller, await getRolloutRow(caller, params.id));
    },
  }),
  command("pause", "Hold a rollout at its share, where it can still roll back"),
  command("resume", "Let a paused rollout advance again"),
  command("promote", "Make the candidate the live version now"),
  command("rollback", "Stop serving the candidate, or undo its promotion"),
];
