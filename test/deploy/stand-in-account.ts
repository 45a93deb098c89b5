import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { parse } from "smol-toml";
import { onTestFinished } from "vitest";
import { temporaryFolder } from "../../cli/process/test-support.ts";
import { startTestServer } from "../support/server.ts";

// The outputs follow the source of wrangler 4.173.
const asJson = (value) => ({ stdout: `${JSON.stringify(value, null, 2)}\n` });
const refusal = (message) => ({ status: 1, stderr: `✘ [ERROR] ${message}\n` });

function commandsOf(account) {
  const dataDir = temporaryFolder();
  const boundDatabase = (config) => account.databases.find(({ uuid }) => uuid === config.d1_databases[0].database_id);
  return {
    "whoami --json": () =>
      account.accounts
        ? asJson({ loggedIn: true, authType: "OAuth Token", accounts: account.accounts })
        : { ...asJson({ loggedIn: false }), status: 1 },
    "d1 list --json": () => asJson(account.databases),
    "d1 create": ({ args: [, , name] }) => {
      if (account.databases.some((database) => database.name === name)) {
        return refusal("A database with that name already exists");
      }
      account.databases.push({ uuid: randomUUID(), name, version: "production" });
      return { stdout: `✅ Successfully created DB '${name}' in region WEUR\nCreated your new D1 database.\n` };
    },
    "d1 migrations apply": ({ args, config }) => {
      const database = boundDatabase(config);
      if (database?.name !== args[3]) return refusal(`Couldn't find a D1 DB with the name or binding '${args[3]}'`);
      if (args.includes("--remote")) account.migrations = readdirSync(config.d1_databases[0].migrations_dir);
      return { stdout: "? About to apply migration(s)\n🤖 Using fallback value in non-interactive context: yes\n" };
    },
    "secret list --format json": ({ config }) =>
      account.secrets
        ? asJson(Object.keys(account.secrets).map((name) => ({ name, type: "secret_text" })))
        : refusal(`Worker "${config.name}" not found.\n\nIf this is a new Worker, run \`wrangler deploy\` first.`),
    "secret bulk": ({ stdin }) => {
      const given = JSON.parse(stdin);
      const merged = Object.entries({ ...account.secrets, ...given });
      account.secrets = Object.fromEntries(merged.filter(([, value]) => value !== null));
      const created = Object.values(given).filter(Boolean).length;
      return { stdout: `Finished processing secrets file:\n✨ ${created} secrets successfully created\n` };
    },
    "deploy --dry-run": ({ config }) =>
      existsSync(config.main)
        ? { stdout: "--dry-run: exiting now.\n" }
        : refusal("The entry-point file was not found."),
    deploy: async ({ config, env }) => {
      if (!boundDatabase(config))
        return refusal("binding DB of type d1 must have a valid `id` specified [code: 10021]");
      await account.worker?.stop();
      // The real Worker, with the secrets that it was given.
      account.worker = await startTestServer({ vars: { ADMIN_TOKEN: undefined, ...account.secrets }, dataDir });
      const targets = [account.worker.url, "schedule: * * * * *"];
      const entry = { type: "deploy", version: 1, worker_name: config.name, targets };
      appendFileSync(env.WRANGLER_OUTPUT_FILE_PATH, `{"type":"wrangler-session"}\n${JSON.stringify(entry)}\n`);
      return { stdout: `Deployed ${config.name} triggers (0.31 sec)\n  ${targets.join("\n  ")}\n` };
    },
  };
}

/** A Cloudflare account with room for one Worker. `env` points `cairn deploy` at it. */
export async function standInAccount() {
  const account = {
    accounts: [{ id: "a1", name: "Mine" }],
    databases: [],
    migrations: [],
    secrets: undefined,
    worker: undefined,
    calls: [],
    /** A command that does its work once more and then reports a failure, as after a lost connection. */
    breakAfter: undefined,
  };
  const commands = commandsOf(account);
  const server = createServer(async (request, response) => {
    const call = await json(request);
    const command = Object.keys(commands).find((name) => call.args.join(" ").startsWith(name));
    const config = parse(readFileSync(call.args[call.args.indexOf("--config") + 1], "utf8"));
    account.calls.push({ ...call, command, config });
    let reply = command ? await commands[command]({ ...call, config }) : refusal("Unknown arguments");
    if (account.breakAfter === command) {
      account.breakAfter = undefined;
      reply = refusal(`fetch failed while sending ${call.stdin}`);
    }
    response.end(JSON.stringify(reply));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(async () => {
    server.close().closeAllConnections();
    await account.worker?.stop();
  });
  const env = {
    CAIRN_WRANGLER: join(import.meta.dirname, "stand-in-wrangler.js"),
    STAND_IN_ACCOUNT: `http://127.0.0.1:${server.address().port}`,
  };
  return { account, env };
}
