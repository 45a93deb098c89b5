import { Command } from "commander";
import { CairnError } from "../client/index.ts";
import { addDataset } from "./commands/dataset.ts";
import { addDeploy } from "./commands/deploy.ts";
import { addDoctor } from "./commands/doctor.ts";
import { addEval } from "./commands/eval.ts";
import { addOptimization } from "./commands/optimization.ts";
import { addOptimize } from "./commands/optimize.ts";
import { addProgram } from "./commands/program.ts";
import { addRollout } from "./commands/rollout.ts";
import { addServe } from "./commands/serve.ts";
import { addSolve } from "./commands/solve.ts";
import { addTenant } from "./commands/tenant.ts";
import { addVerify } from "./commands/verify.ts";
import { addWebhook } from "./commands/webhook.ts";
import { tell } from "./output.ts";
import { UserError } from "./user-error.ts";

const cairn = new Command("cairn")
  .description("Answers to hard problems, from steps that were checked before they counted.")
  .showHelpAfterError("Add --help for usage.");
for (const add of [
  addServe,
  addSolve,
  addDoctor,
  addVerify,
  addProgram,
  addDataset,
  addEval,
  addRollout,
  addOptimize,
  addOptimization,
  addWebhook,
  addTenant,
  addDeploy,
])
  add(cairn);

let wantsJson = false;
cairn.hook("preAction", (_, command) => {
  wantsJson = command.opts().json === true;
});

/** Anything else is a bug, and keeps its stack. */
function isForTheUser(error: unknown): error is Error {
  return error instanceof UserError || error instanceof CairnError || (error instanceof Error && "syscall" in error);
}

try {
  await cairn.parseAsync();
} catch (error) {
  if (!isForTheUser(error)) throw error;
  const { message } = error;
  const { code, param, requestId } =
    error instanceof CairnError ? error : { code: "command_failed", param: null, requestId: null };
  tell(requestId ? `${message} (${code}, request ${requestId})` : message);
  if (wantsJson) console.log(JSON.stringify({ error: { code, message, param, request_id: requestId } }));
  process.exitCode = 1;
}
