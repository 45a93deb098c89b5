import type { OpenAPIHono, RouteConfig } from "@hono/zod-openapi";
import { z } from "zod";
import type { JsonObject } from "../lib/json.ts";
import { parseInput, ServiceError } from "../service/common/errors.ts";
import { withoutUnsetFields } from "../service/common/null-fields.ts";
import type { Caller } from "../service/tenants/caller.ts";
import type { Scope } from "../service/tenants/schemas.ts";
import { authenticateAdmin, authenticateTenant, type RunRequested } from "./auth.ts";
import { hasSmallBody, readJsonObject } from "./body.ts";
import type { AppContext, AppEnv } from "./context.ts";
import { errorSchema } from "./errors.ts";

type Access = Scope | "admin" | "public";

/** The names in braces. */
type Params<Path> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Record<Name, string> & Params<Rest>
  : unknown;

interface Input<Path, Who extends Access, Query, Body> {
  c: AppContext;
  caller: Who extends Scope ? Caller : undefined;
  params: Params<Path>;
  query: Query;
  body: Body;
}

/** For routes that speak another protocol. */
export interface ErrorFormat {
  schema: z.ZodType;
  respond(thrown: unknown, c: AppContext): Response;
}

interface Definition<Path extends string, Who extends Access, Query, Body, Result> {
  id: string;
  method: "get" | "post" | "put" | "patch" | "delete";
  path: Path;
  summary: string;
  description?: string;
  access: Who;
  query?: z.ZodType<Query> & z.ZodObject;
  /** Only described. The handler reads them. */
  headers?: z.ZodObject;
  /** For a route that starts a run: the program that a body, not yet validated, seems to name. */
  programIn?(body: JsonObject): unknown;
  errors?: ErrorFormat;
  body?: z.ZodType<Body>;
  /** Describes a body that is a file. The handler reads it. */
  file?: string;
  status?: 200 | 201 | 202;
  /** What the handler returns as JSON. */
  response?: z.ZodType<Result>;
  /** Describes what the handler sends as a `Response` of its own. */
  otherResponses?: RouteConfig["responses"];
  handle(input: Input<Path, Who, Query, Body>): Promise<NoInfer<Result> | Response>;
}

export type Operation = (app: OpenAPIHono<AppEnv>, tag: string) => void;

const NO_FIELDS = z.strictObject({});

/** One route and its description. The key is checked before any fault of the request is told, or a large body read. */
export function operation<Path extends string, Who extends Access, Query, Body, Result = never>(
  definition: Definition<Path, Who, Query, Body, Result>,
): Operation {
  const { method, path, access, query, body, file, programIn, errors, status = 200 } = definition;
  return (app, tag) => {
    app.openAPIRegistry.registerPath({ ...describe(definition), tags: [tag] });
    const answer = async (c: AppContext): Promise<Response> => {
      const early = programIn && hasSmallBody(c.req.raw) ? readJsonObject(c.req.raw) : undefined;
      const named = await early?.then(programIn).catch(() => undefined);
      const program = typeof named === "string" ? named : undefined;
      const input = {
        c,
        caller: await authenticate(c, access, programIn && { key: c.req.header("Idempotency-Key"), program }),
        params: c.req.param(),
        query: access === "public" ? {} : parseQuery(query ?? NO_FIELDS, c.req.query()),
        body: file ? undefined : parseBody(body ?? NO_FIELDS, await (early ?? readJsonObject(c.req.raw))),
      };
      const result: unknown = await definition.handle(input as Input<Path, Who, Query, Body>);
      return result instanceof Response ? result : c.json(result, status);
    };
    app.on(method, path.replace(/\{(\w+)\}/g, ":$1"), (c) =>
      errors ? answer(c).catch((thrown) => errors.respond(thrown, c)) : answer(c),
    );
  };
}

function parseBody(schema: z.ZodType, given: object): unknown {
  return parseInput(schema, withoutUnsetFields(schema, given));
}

function parseQuery(schema: z.ZodObject, given: object): unknown {
  const known = Object.keys(schema.shape);
  const param = Object.keys(given)
    .find((name) => !known.includes(name))
    ?.slice(0, 100);
  if (param === undefined) return parseInput(schema, given);
  const message = `Unknown query parameter "${param}". This route takes ${known.join(", ") || "none"}.`;
  throw new ServiceError("invalid_request", message, { param });
}

async function authenticate(c: AppContext, access: Access, run?: RunRequested): Promise<Caller | undefined> {
  if (access === "admin") await authenticateAdmin(c);
  return access === "admin" || access === "public" ? undefined : authenticateTenant(c, access, run);
}

export function jsonContent(schema: z.ZodType): { "application/json": { schema: z.ZodType } } {
  return { "application/json": { schema } };
}

function describe<Path extends string, Who extends Access, Query, Body, Result>(
  definition: Definition<Path, Who, Query, Body, Result>,
): RouteConfig {
  const { id, method, path, summary, description, access, query, headers, body, response, status = 200 } = definition;
  const params = z.object(Object.fromEntries([...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => [name, z.string()])));
  const responses: RouteConfig["responses"] = { ...definition.otherResponses };
  const other = responses[status];
  const content = { ...(response && jsonContent(response)), ...(other && "content" in other && other.content) };
  responses[status] = { ...other, description: summary, content };
  const binary = { "application/octet-stream": { schema: z.string().meta({ format: "binary" }) } };
  const fileBody = definition.file ? { required: true, description: definition.file, content: binary } : undefined;
  responses.default = { description: "An error", content: jsonContent(definition.errors?.schema ?? errorSchema) };
  return {
    operationId: id,
    method,
    path,
    summary,
    description,
    security: access === "public" ? [] : [access === "admin" ? { admin_token: [] } : { api_key: [access] }],
    request: { params, query, headers, body: body ? { required: true, content: jsonContent(body) } : fileBody },
    responses,
  };
}
