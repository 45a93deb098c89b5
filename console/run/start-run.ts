import { v4 as uuid } from "uuid";
import { CairnError, type NewRun, type Run } from "../../client/index.ts";
import { sleep } from "../../client/sleep.ts";
import { api } from "../lib/key.ts";

const RETRY_WAITS_MS = [300, 1200];

/** The last request, until it is answered. The server may have started its run, so asking again must use its key. */
let unanswered: { body: string; idempotencyKey: string } | undefined;

/** Starts one run, however often the connection drops or the user tries again. */
export async function startRun(request: NewRun): Promise<Run> {
  const body = JSON.stringify(request);
  if (unanswered?.body !== body) unanswered = { body, idempotencyKey: uuid() };
  const { idempotencyKey } = unanswered;
  const { runs } = api();
  for (let failures = 0; ; failures++) {
    try {
      const run = await runs.create({ ...request, background: true }, { idempotencyKey });
      unanswered = undefined;
      return run;
    } catch (error) {
      const wait = RETRY_WAITS_MS[failures];
      if (wait === undefined || !(error instanceof CairnError && error.code === "connection_failed")) throw error;
      await sleep(wait);
    }
  }
}
