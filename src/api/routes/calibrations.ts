import { calibrate, deleteCalibration, getCalibration } from "../../service/calibrations/calibrations.ts";
import { calibrationRequestSchema, calibrationSchema } from "../../service/calibrations/schemas.ts";
import { deletedSchema } from "../../service/common/fields.ts";
import { type Operation, operation } from "../operation.ts";
import { versionInPath } from "./programs.ts";

const PATH = "/v1/programs/{name}/versions/{n}/calibration";

export const calibrationOperations: Operation[] = [
  operation({
    id: "calibrateVersion",
    method: "put",
    path: PATH,
    summary: "Calibrate a version on an evaluation",
    description: "It replaces the version's calibration. The version's runs then carry `reliability`.",
    access: "manage",
    body: calibrationRequestSchema,
    response: calibrationSchema,
    handle: ({ caller, params, body }) => calibrate(caller, params.name, versionInPath(params.n), body),
  }),
  operation({
    id: "getCalibration",
    method: "get",
    path: PATH,
    summary: "Read a version's calibration",
    access: "manage",
    response: calibrationSchema,
    handle: ({ caller, params }) => getCalibration(caller, params.name, versionInPath(params.n)),
  }),
  operation({
    id: "deleteCalibration",
    method: "delete",
    path: PATH,
    summary: "Remove a version's calibration, and its max_risk with it",
    access: "manage",
    response: deletedSchema,
    handle: async ({ caller, params: { name, n } }) => {
      await deleteCalibration(caller, name, versionInPath(n));
      return { id: `${name}@${n}`, deleted: true as const };
    },
  }),
];
