import type { NewRun, Run } from "../../client/index.ts";

function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** For a POSIX shell. The key comes from the environment. */
export function curlFor(origin: string, request: NewRun): string {
  return [
    `curl ${quoted(`${origin}/v1/runs`)}`,
    '-H "Authorization: Bearer $CAIRN_API_KEY"',
    "-H 'Content-Type: application/json'",
    `-d ${quoted(JSON.stringify(request))}`,
  ].join(" \\\n  ");
}

/** What asks the same again, in a new session. */
export function requestOf({ program, version, route, strategy, problem, instructions, context }: Run): NewRun {
  const around = { instructions: instructions ?? undefined, context: context ?? undefined };
  return { program, version, strategy: route ? "auto" : strategy, problem, ...around };
}
