// Takes the place of the wrangler program. It hands each call to the test's stand-in account, and prints the reply.
// It starts dozens of times, so it does without TypeScript and `fetch`, which are slow to load.
import { request } from "node:http";
import { json, text } from "node:stream/consumers";

const call = { args: process.argv.slice(2), stdin: await text(process.stdin), env: process.env };
request(process.env.STAND_IN_ACCOUNT, { method: "POST", agent: false }, async (response) => {
  const { status = 0, stdout = "", stderr = "" } = await json(response);
  process.stdout.write(stdout);
  process.stderr.write(stderr);
  process.exitCode = status;
}).end(JSON.stringify(call));
