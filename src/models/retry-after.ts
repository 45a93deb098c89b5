const DECIMAL = /^\d+(\.\d+)?$/;

/** The wait that a response asks for: `retry-after-ms`, else `Retry-After` as seconds or a date. */
export function retryAfterMs(headers: Headers, now: number): number | null {
  const milliseconds = headers.get("retry-after-ms") ?? "";
  if (DECIMAL.test(milliseconds)) return wholeMs(Number(milliseconds));
  const after = headers.get("retry-after") ?? "";
  if (DECIMAL.test(after)) return wholeMs(Number(after) * 1000);
  const until = httpDate(after);
  // The server's own date makes the wait independent of any difference between the clocks.
  return until === null ? null : Math.max(0, until - (httpDate(headers.get("date") ?? "") ?? now));
}

/** Finite, because JSON would store infinity as null, which means no retry. */
export function wholeMs(milliseconds: number): number {
  return Math.min(Math.ceil(milliseconds), Number.MAX_SAFE_INTEGER);
}

function httpDate(text: string): number | null {
  if (!/\d\d:\d\d:\d\d/.test(text)) return null;
  // HTTP's oldest form of a date ends in its year, and leaves GMT unsaid.
  const time = Date.parse(/ \d{4}$/.test(text) ? `${text} GMT` : text);
  return Number.isNaN(time) ? null : time;
}
