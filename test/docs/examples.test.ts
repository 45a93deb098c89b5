import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { startSimulator } from "../../evals/simulator/server.ts";
import { startModelServer } from "../support/model-server.ts";
import { modelVars, startTestServer, type TestServer } from "../support/server.ts";
import { PAGES, readPage, scriptsOf } from "./pages.ts";
import { paste } from "./reader.ts";

let simulator: Awaited<ReturnType<typeof startSimulator>>;
let server: TestServer;

beforeAll(async () => {
  simulator = await startSimulator({});
  server = await startTestServer({ vars: modelVars(simulator.url) });
});

afterAll(async () => {
  await server?.stop();
  await simulator?.stop();
});

/** As a new tenant, so that no page leans on another. */
async function follow(markdown: string): Promise<string> {
  return paste(scriptsOf(markdown), server.url, (await server.newTenant()).apiKey);
}

const block = (language: string, source: string): string => `\`\`\`${language}\n${source}\n\`\`\`\n`;

const pagesWithExamples = PAGES.filter((page) => scriptsOf(readPage(page)).length > 0);

test.concurrent.for(pagesWithExamples)("the examples of %s run", async (page, { expect }) => {
  const printed = await follow(readPage(page));
  expect(printed).not.toBe("");
  expect(printed).not.toContain("The simulator does not know");
});

describe("an example", () => {
  test.each([
    ["a command that fails", "sh", "cairn verify absent.json\necho done", "absent.json"],
    ["an error from curl, even a hidden one", "sh", 'echo "$(curl $CAIRN_URL/v1/runs)"', "unauthorized"],
    ["a variable that nothing set", "sh", "echo $RUN", "unbound variable"],
    ["a program that a reader may not have", "sh", "jq --version", "command not found"],
    ["a command that needs a marker", "sh", "npm --version", "not run: REASON"],
    ["a language that needs a marker", "python", "print(1)", "not run: REASON"],
    ["a thrown error", "ts", 'import { verifyReceipt } from "cairn/verify"; verifyReceipt(1);', "UnreadableReceipt"],
  ])("fails on %s", async (_, language, source, message) => {
    await expect(follow(block(language, source))).rejects.toThrow(message);
  });

  test("is left out only by a marker with a reason, right above it", async () => {
    const echo = (word: string): string => block("sh", `echo ${word}`);
    const page = `<!-- not run: a reason -->\n${echo("a")}${echo("b")}<!-- not run: -->\n${echo("c")}`;
    expect(await follow(page)).toBe("b\nc\n");
  });

  test("reaches no other server", async () => {
    const other = await startModelServer(() => "reached");
    onTestFinished(other.stop);
    const fetching = `await fetch("${other.url}", { method: "POST", body: "{}" });`;
    await expect(follow(block("sh", `curl ${other.url} -d {}`))).rejects.toThrow("may reach only");
    await expect(follow(block("sh", `curl ${new URL(other.url).host}/v1/runs -d {}`))).rejects.toThrow("unauthorized");
    await expect(follow(block("ts", fetching))).rejects.toThrow("may reach only");
    expect(other.requests).toEqual([]);
  });
});
