import { causesOf } from "./errors.ts";

/** Ids, counts and fixed words. Never a key, and never text that a caller or a model wrote. */
type LogFields = Record<string, string | number | boolean | null | undefined>;

export function log(event: string, fields: LogFields): void {
  console.log(JSON.stringify({ level: "info", event, ...fields }));
}

/** An error's message can quote a query's parameters or a parser's input, so only D1's own words are kept. */
export function logError(event: string, error: unknown, fields: LogFields = {}): void {
  const causes = causesOf(error);
  const outermost = causes[0];
  const frames = outermost?.stack?.replace(outermost.message, "").match(/^\s+at .*$/gm) ?? [];
  console.error(
    JSON.stringify({
      level: "error",
      event,
      ...fields,
      error: outermost?.name,
      database: causes.find(({ message }) => message.startsWith("D1_"))?.message.slice(0, 200),
      frames: frames.slice(0, 8).map((frame) => frame.trim()),
    }),
  );
}
