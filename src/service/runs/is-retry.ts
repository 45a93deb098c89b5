import type { RunStatus } from "../../engine/domain/outcome.ts";

/** What the client itself says of a request. */
export type Marking = "first" | "retry" | "unmarked";

export interface Repeat {
  marking: Marking;
  isStreamed: boolean;
}

/** A run of the very same request. */
export interface Earlier {
  status: RunStatus;
  hasAnswer: boolean;
  createdAt: number;
  finishedAt: number | null;
  retries: { count: number; at: number } | null;
}

/** No client retries sooner, so requests that come closer together were sent side by side. */
const LEAST_WAIT_MS = 1_000;
/** The official clients never wait longer. */
const MARKED_WAIT_MS = 8_000;
/** LangChain's default, which is the highest. It also ends the wait of an app that keeps on asking. */
const MAX_RETRIES = 6;
const SLACK_MS = 5_000;

/** Whether a request is a client's automatic retry of the one that started `earlier`. */
export function isRetry({ marking, isStreamed }: Repeat, earlier: Earlier, now: number): boolean {
  const { status, hasAnswer, createdAt, finishedAt, retries } = earlier;
  if (marking === "first") return false;
  if (finishedAt === null) return marking === "retry" || now - createdAt >= LEAST_WAIT_MS;
  const waited = now - Math.max(finishedAt, retries?.at ?? 0);
  if (marking === "retry") return waited <= MARKED_WAIT_MS + SLACK_MS;
  // No client retries a 400, but in a stream the lack of an answer has no status to tell it by.
  const looksTemporary = status === "failed" || (isStreamed && !hasAnswer);
  const count = retries?.count ?? 0;
  // The AI SDK and LangChain wait at most 2 s before their first retry, and twice as long before each next one.
  return looksTemporary && count < MAX_RETRIES && waited <= 2_000 * 2 ** count + SLACK_MS;
}
