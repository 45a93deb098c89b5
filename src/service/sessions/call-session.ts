import type { Env } from "../common/env.ts";
import { ServiceError } from "../common/errors.ts";
import { logError } from "../common/log.ts";
import type { SessionObject } from "./session-object.ts";

export type SessionStub = Omit<SessionObject, keyof DurableObject>;

const RETRY_DELAYS_MS = [50, 250, 1_000];

/** Every method of a session is safe to repeat, so a call that a restart broke is made again, on a fresh stub. */
export async function callSession<Result>(
  env: Env,
  sessionId: string,
  call: (session: SessionStub) => Promise<Result>,
): Promise<Result> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await call(env.SESSIONS.getByName(sessionId) as unknown as SessionStub);
    } catch (error) {
      const delay = RETRY_DELAYS_MS[attempt];
      if (delay === undefined || (error instanceof Error && "overloaded" in error && error.overloaded)) {
        logError("session.unreachable", error, { session_id: sessionId });
        throw new ServiceError("unavailable", "The session cannot be reached just now. Try again.");
      }
      await scheduler.wait(delay);
    }
  }
}
