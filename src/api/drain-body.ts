import type { MiddlewareHandler } from "hono";

const MAX_DRAINED_BYTES = 100 * 1024 * 1024;
const MAX_SILENCE_MS = 500;

/**
 * Reads what is left of a refused request's body, and throws it away. A client that is still sending when the
 * connection closes sees a broken pipe, and never the error.
 */
export const drainBody: MiddlewareHandler = async (c, next) => {
  await next();
  const { body } = c.req.raw;
  if (!body || body.locked) return;
  const reader = body.getReader();
  for (let size = 0; size < MAX_DRAINED_BYTES; ) {
    const silence = setTimeout(() => reader.cancel().catch(() => {}), MAX_SILENCE_MS);
    // A client that has left needs no answer.
    const chunk = await reader.read().catch(() => null);
    clearTimeout(silence);
    if (!chunk || chunk.done) return;
    size += chunk.value.length;
  }
};
