import { NAME_CURSOR, NUMBER_CURSOR, pageQuerySchema, pageSchema } from "../../service/common/page.ts";
import { createProgram, getProgram, listPrograms } from "../../service/programs/programs.ts";
import {
  liveRequestSchema,
  programRequestSchema,
  programSchema,
  versionRequestSchema,
  versionSchema,
  versionSummarySchema,
} from "../../service/programs/schemas.ts";
import { createVersion, getVersion, listVersions, setLiveVersion } from "../../service/programs/versions.ts";
import { endSupersededRollout } from "../../service/rollouts/analyze.ts";
import { type Operation, operation } from "../operation.ts";

/** No version is numbered 0, so whatever is not a number gets a 404. */
export function versionInPath(segment: string): number {
  return /^\d{1,9}$/.test(segment) ? Number(segment) : 0;
}

export const programOperations: Operation[] = [
  operation({
    id: "createProgram",
    method: "post",
    path: "/v1/programs",
    summary: "Create a program, with its task's defaults as version 1",
    access: "manage",
    body: programRequestSchema,
    status: 201,
    response: programSchema,
    handle: ({ caller, body }) => createProgram(caller, body),
  }),
  operation({
    id: "listPrograms",
    method: "get",
    path: "/v1/programs",
    summary: "List programs by name",
    access: "manage",
    query: pageQuerySchema(NAME_CURSOR),
    response: pageSchema(programSchema),
    handle: ({ caller, query }) => listPrograms(caller, query),
  }),
  operation({
    id: "getProgram",
    method: "get",
    path: "/v1/programs/{name}",
    summary: "Read a program",
    access: "manage",
    response: programSchema,
    handle: ({ caller, params }) => getProgram(caller, params.name),
  }),
  operation({
    id: "createVersion",
    method: "post",
    path: "/v1/programs/{name}/versions",
    summary: "Create a version from a merge patch",
    description: "The new version does not go live.",
    access: "manage",
    body: versionRequestSchema,
    status: 201,
    response: versionSchema,
    handle: ({ caller, params, body }) => createVersion(caller, params.name, body),
  }),
  operation({
    id: "listVersions",
    method: "get",
    path: "/v1/programs/{name}/versions",
    summary: "List a program's versions, newest first and without their configuration",
    access: "manage",
    query: pageQuerySchema(NUMBER_CURSOR),
    response: pageSchema(versionSummarySchema),
    handle: ({ caller, params, query }) => listVersions(caller, params.name, query),
  }),
  operation({
    id: "getVersion",
    method: "get",
    path: "/v1/programs/{name}/versions/{n}",
    summary: "Read a version",
    access: "manage",
    response: versionSchema,
    handle: async ({ caller, params }) =>
      getVersion(caller, await getProgram(caller, params.name), versionInPath(params.n)),
  }),
  operation({
    id: "setLiveVersion",
    method: "put",
    path: "/v1/programs/{name}/live",
    summary: "Set the live version by hand",
    description: "A change ends the program's rollout as `inconclusive`.",
    access: "manage",
    body: liveRequestSchema,
    response: programSchema,
    handle: async ({ caller, params, body }) => {
      const program = await setLiveVersion(caller, params.name, body);
      await endSupersededRollout(caller, program.name);
      return program;
    },
  }),
];
