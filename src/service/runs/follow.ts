import { ServiceError } from "../common/errors.ts";
import type { RunRow } from "../db/tables/runs.ts";
import { callSession } from "../sessions/call-session.ts";
import { CANCEL_WAIT_MS } from "../sessions/sessions.ts";
import type { NumberedEvent } from "../sessions/stored-journal.ts";
import type { Caller } from "../tenants/caller.ts";
import { NOT_BEGUN, presentRun } from "./present.ts";
import { readRun } from "./read.ts";
import type { Run } from "./schemas.ts";

export type RunEvent = NumberedEvent | { id: number; type: "run.started" | "run.finished"; data: Run };

/** Short enough that a proxy never takes a quiet stream for a dead one. */
const POLL_MS = 15_000;

function deleted(): ServiceError {
  return new ServiceError("not_found", "The run's session was deleted.");
}

export async function waitForRun({ env }: Caller, row: RunRow): Promise<Run> {
  while (true) {
    const state = await callSession(env, row.session_id, (session) => session.state(row.id, POLL_MS));
    if (!state) throw deleted();
    if (state.finishedAt !== null) return presentRun(row, state);
  }
}

/** The run's events after the id `after`, as they happen. A null says that there has been nothing new for a while. */
export async function* followRun({ env }: Caller, row: RunRow, after = 0): AsyncGenerator<RunEvent | null> {
  if (after < 1) yield { id: 1, type: "run.started", data: presentRun(row, NOT_BEGUN) };
  for (let seen = Math.max(after, 1); ; ) {
    const news = await callSession(env, row.session_id, (session) => session.news(row.id, seen, POLL_MS));
    if (!news) throw deleted();
    yield* news.events;
    if (news.end) {
      if (news.end.eventId > after)
        yield { id: news.end.eventId, type: "run.finished", data: presentRun(row, news.end) };
      return;
    }
    if (news.events.length === 0) yield null;
    seen = news.events.at(-1)?.id ?? seen;
  }
}

/** Cancelling a run that has ended changes nothing. */
export async function cancelRun(caller: Caller, row: RunRow): Promise<Run> {
  await callSession(caller.env, row.session_id, (session) => session.cancel(row.id, CANCEL_WAIT_MS));
  return readRun(caller, row);
}
