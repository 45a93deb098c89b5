import { expect, it } from "vitest";
import { Random } from "../../src/lib/random.ts";
import { Deployment } from "../runs/deployment.ts";
import { modelVars } from "../support/server.ts";
import { startReceiver } from "../webhooks/receiver.ts";
import { isForAdmin, type Route, readDescription } from "./description.ts";
import { datasetFile, makeThings, type Things } from "./things.ts";
import { Values } from "./values.ts";

const receiver = await startReceiver();
const cairn = new Deployment((url) => ({ ...modelVars(url), WEBHOOK_HOSTS: receiver.host }));
/** Raise it for a longer search. */
const SEEDS = Number(process.env.FUZZ_SEEDS ?? 3);
const TRIES = { withBody: 14, without: 4 };

interface Parts {
  path: Record<string, unknown>;
  query?: object;
  header?: object;
  body?: unknown;
}

function realIds({ path }: Route, { ids }: Things): Record<string, unknown> {
  return Object.fromEntries([...path.matchAll(/(\w+)\/\{(\w+)\}/g)].map(([, kind = "", name]) => [name, ids[kind]]));
}

async function send(route: Route, { apiKey }: Things, parts: Parts): Promise<{ status: number; text: string }> {
  const encode = (value: unknown): string =>
    encodeURIComponent(typeof value === "string" ? value.toWellFormed() : JSON.stringify(value));
  const encoded = (fields?: object): [string, string][] =>
    Object.entries(fields ?? {}).map(([name, value]) => [name, encode(value)]);
  const path = route.path.replace(/\{(\w+)\}/g, (_, name) => encode(parts.path?.[name]));
  const query = encoded(parts.query).map(([name, value]) => `${encode(name)}=${value}`);
  const declared = encoded(parts.header).filter(([name]) => route.parameters?.some((each) => each.name === name));
  const response = await fetch(`${cairn.server.url}${path}?${query.join("&")}`, {
    method: route.method,
    headers: [...declared, ["authorization", `Bearer ${isForAdmin(route) ? cairn.server.adminToken : apiKey}`]],
    body: route.method === "GET" ? undefined : JSON.stringify(parts.body),
  });
  return { status: response.status, text: await response.text() };
}

function generate(route: Route, things: Things, values: Values, random: Random, isMutated: boolean): Parts {
  const given = (place: string): object => {
    const own = route.parameters?.filter((each) => each.in === place) ?? [];
    const properties = Object.fromEntries(own.map(({ name, schema }) => [name, schema]));
    return values.fields({ properties, required: own.filter(({ required }) => required).map(({ name }) => name) });
  };
  const json = route.requestBody?.content["application/json"];
  const body = json ? values.fitting(json.schema) : route.requestBody && datasetFile(random.int(1, 9_999));
  const parts = { path: realIds(route, things), query: given("query"), header: given("header"), body };
  if (!isMutated) return parts;
  if (body && random.chance(0.8)) return { ...parts, body: values.mutated(body) };
  const parameter = route.parameters?.length ? random.pick(route.parameters) : { in: "query" as const, name: "extra" };
  const value = random.chance(0.2) ? random.pick(Object.values(things.ids)) : values.awkwardText();
  return { ...parts, [parameter.in]: { ...parts[parameter.in], [parameter.name]: value } };
}

it("gives no 5xx to requests made from its own description", async () => {
  const { routes, components } = await readDescription(cairn.api);
  const failures: string[] = [];
  const served = new Set<string>();
  for (let seed = 1; seed <= SEEDS; seed++) {
    const random = new Random(seed);
    const things = await makeThings(cairn.server, receiver.url);
    const values = new Values(random, components, things.known);
    // What ends or deletes a thing comes last, so that the other routes find it.
    const isLast = ({ method, path }: Route): number => Number(method === "DELETE" || /stop|finish|gate/.test(path));
    for (const route of random.shuffled(routes).sort((a, b) => isLast(a) - isLast(b))) {
      for (let left = route.requestBody ? TRIES.withBody : TRIES.without; left > 0; left--) {
        const parts = generate(route, things, values, random, left % 3 !== 1);
        const { status, text } = await send(route, things, parts);
        if (status < 300) served.add(route.operationId);
        if (status >= 500 || text.includes("internal_error")) {
          const cause = cairn.server.logs.findLast((line) => /request\.failed|run\.crashed/.test(line));
          failures.push(
            `${status} ${route.operationId} ${JSON.stringify(parts).slice(0, 600)} ${cause?.slice(0, 600)}`,
          );
        }
      }
    }
  }
  expect(failures).toEqual([]);
  // Otherwise the schemas refused nearly everything, and the code behind them was not tried.
  const unserved = routes.map(({ operationId }) => operationId).filter((id) => !served.has(id));
  expect(unserved.length, unserved.join()).toBeLessThan(routes.length / 10);
}, 300_000);

it("names a foreign cursor on every list, and an unknown field on every route that takes no body", async () => {
  const { routes } = await readDescription(cairn.api);
  const things = await makeThings(cairn.server, receiver.url);
  const refusal = async (route: Route, parts: Omit<Parts, "path">): Promise<string> => {
    const { status, text } = await send(route, things, { path: realIds(route, things), ...parts });
    return `${status} ${JSON.parse(text).error?.param}`;
  };
  const lists = routes.filter(({ parameters }) => parameters?.some(({ name }) => name === "cursor"));
  const bodiless = routes.filter(({ method, requestBody }) => method !== "GET" && !requestBody);
  expect(Math.min(lists.length, bodiless.length)).toBeGreaterThan(10);
  for (const route of lists) {
    for (const cursor of ["garbage", "", "-1", `req_${"0".repeat(32)}`]) {
      expect(await refusal(route, { query: { cursor } }), route.operationId).toBe("400 cursor");
    }
  }
  for (const route of bodiless) {
    expect(await refusal(route, { body: { force: true } }), route.operationId).toBe("400 force");
  }
});
