import { app } from "./api/app.ts";
import type { Env } from "./service/common/env.ts";
import { runUpkeep } from "./service/upkeep/index.ts";

export { WebhookSender } from "./service/deliveries/sender.ts";
export { EvaluationDriver } from "./service/evaluations/driver.ts";
export { Session } from "./service/runs/session.ts";

export default {
  fetch: app.fetch,
  scheduled: (_controller, env) => runUpkeep(env),
} satisfies ExportedHandler<Env>;
