import { readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "../../cli/process/test-support.ts";
import { ROOT } from "../../cli/root.ts";
import { CairnClient } from "../../client/index.ts";
import { cairn, cairnJson } from "../cli/command.ts";
import { standInAccount } from "./stand-in-account.ts";

// No test starts a run, so nothing calls this address.
const MODEL = { MODEL_BASE_URL: "https://models.example.com/v1", MODEL_NAME: "a-model", MODEL_API_KEY: "sk-model-key" };

async function setUp(settings = {}) {
  const { account, env } = await standInAccount();
  const place = { folder: temporaryFolder(), env: { ...env, ...MODEL, ...settings } };
  const tenants = async () => (await account.worker.admin.get("/v1/tenants")).body.data;
  return { account, place, tenants };
}

const programsOf = ({ url, tenant }) => new CairnClient({ url, apiKey: tenant.api_key }).programs.list();

test("an empty account comes to serve, and no secret is shown on the way", async () => {
  const config = readFileSync(join(ROOT, "wrangler.toml"), "utf8");
  const { account, place } = await setUp({ CORS_ORIGINS: "https://app.example.com", UNRELATED: "stays here" });
  const { status, stdout, stderr } = await cairn(place, "deploy", "--name", "staging", "--json");
  expect(status, stderr).toBe(0);
  const deployment = JSON.parse(stdout);

  expect(await programsOf(deployment)).not.toEqual([]);
  expect(account.databases).toMatchObject([{ name: "staging", uuid: deployment.database_id }]);
  expect(account.migrations).toContainEqual(expect.stringMatching(/\.sql$/));
  const changes = account.calls.slice(-3).map(({ command, config }) => [command, config.name]);
  expect(changes).toEqual(["d1 migrations apply", "secret bulk", "deploy"].map((command) => [command, "staging"]));

  const { admin_token, tenant } = JSON.parse(readFileSync(deployment.credentials, "utf8"));
  expect(account.secrets).toEqual({ ...MODEL, CORS_ORIGINS: "https://app.example.com", ADMIN_TOKEN: admin_token });
  expect(tenant).toEqual(deployment.tenant);
  expect(statSync(deployment.credentials).mode & 0o777).toBe(0o600);
  const shown = JSON.stringify([stdout, stderr, account.calls.map(({ stdin: _, ...call }) => call)]);
  for (const secret of [admin_token, MODEL.MODEL_API_KEY]) expect(shown).not.toContain(secret);
  expect(readFileSync(join(ROOT, "wrangler.toml"), "utf8")).toBe(config);
});

test("an upgrade keeps the token, database and tenant, and replaces the settings", async () => {
  const models = JSON.stringify([{ provider: "anthropic", model: "a-model", key_secret: "OWN_KEY" }]);
  const { account, place, tenants } = await setUp({ MODELS: models, OWN_KEY: "sk-own-key" });
  const first = await cairnJson(place, "deploy");
  const { ADMIN_TOKEN, OWN_KEY } = account.secrets;
  expect(OWN_KEY).toBe("sk-own-key");

  const env = { ...place.env, MODELS: "", ADMIN_TOKEN: "another-token-that-is-long-enough" };
  const second = await cairnJson({ ...place, env }, "deploy");
  expect(second).toMatchObject({ database_id: first.database_id, tenant: null, warnings: [] });
  expect(account.secrets).toEqual({ ...MODEL, ADMIN_TOKEN, OWN_KEY });
  expect(await programsOf({ ...second, tenant: first.tenant })).not.toEqual([]);

  const elsewhere = await cairnJson({ ...place, folder: temporaryFolder() }, "deploy");
  expect(elsewhere).toMatchObject({
    tenant: null,
    credentials: null,
    warnings: [expect.stringMatching(/admin token/)],
  });
  expect(account.secrets.ADMIN_TOKEN).toBe(ADMIN_TOKEN);
  expect(account.databases).toHaveLength(1);
  expect(await tenants()).toHaveLength(1);
});

test("a deploy that breaks off at each step in turn goes on", async () => {
  const { account, place, tenants } = await setUp();
  for (const command of ["d1 create", "d1 migrations apply", "secret bulk", "deploy"]) {
    account.breakAfter = command;
    const { status, stderr } = await cairn(place, "deploy");
    expect(status).toBe(1);
    expect(stderr).toMatch(new RegExp(`wrangler ${command}.*failed:\\s+.*fetch failed`));
    expect(stderr).not.toMatch(/sk-model-key|[0-9a-f]{64}/);
  }
  const { credentials, tenant } = await cairnJson(place, "deploy");

  // As if it had been killed between creating the tenant and saving its key.
  writeFileSync(credentials, JSON.stringify({ admin_token: account.secrets.ADMIN_TOKEN }));
  writeFileSync(join(dirname(credentials), "key-owed"), "");
  const again = await cairnJson(place, "deploy");
  expect(await programsOf(again)).not.toEqual([]);
  expect(await tenants()).toMatchObject([{ id: tenant.id }]);
  expect(account.databases).toHaveLength(1);
});

test.each([
  ["nobody is logged in", { accounts: undefined }, /wrangler login/],
  [
    "the account is in doubt",
    { accounts: ["a", "b"].map((id) => ({ id, name: id })) },
    /CLOUDFLARE_ACCOUNT_ID.*b \(b\)/,
  ],
  ["another Worker has the name", { secrets: {} }, /Choose another --name/],
  ["the Worker does not build", { breakAfter: "deploy --dry-run" }, /--dry-run` failed/],
])("nothing is changed when %s", async (_, state, message) => {
  const { account, place } = await setUp();
  Object.assign(account, state);
  const { status, stdout } = await cairn(place, "deploy", "--json");
  expect(status).toBe(1);
  expect(JSON.parse(stdout).error.message).toMatch(message);
  expect(account).toMatchObject({ databases: [], worker: undefined, secrets: state.secrets });
});

test.each([
  [{ MODEL_BASE_URL: "http://localhost:11434/v1" }, [], /cannot reach/],
  [{ ADMIN_TOKEN: "dev" }, [], /at least 24/],
  [{}, ["--name", "My App"], /small letters/],
])("%j %j is refused before wrangler runs", async (settings, args, message) => {
  const { account, place } = await setUp(settings);
  expect(await cairn(place, "deploy", ...args)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  expect(account.calls).toEqual([]);
});

test("a dry run only builds, and not in Cairn's own folder", async () => {
  const { account, place } = await setUp();
  const plan = await cairnJson(place, "deploy", "--dry-run");
  expect(plan).toEqual({ name: "cairn", dry_run: true, settings: Object.keys(MODEL).sort() });
  expect(account.calls.map(({ command }) => command)).toEqual(["deploy --dry-run"]);
  expect(account.calls[0].config.assets.directory.startsWith(ROOT)).toBe(false);
});

test("the real wrangler accepts the configuration", async () => {
  const { status, stderr } = await cairn({ folder: temporaryFolder(), env: MODEL }, "deploy", "--dry-run");
  expect(status, stderr).toBe(0);
});
