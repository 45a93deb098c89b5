import worker, { Session as PlainSession } from "cairn:worker";

export { EvaluationDriver, WebhookSender } from "cairn:worker";

// Local workerd has the Worker and its objects in one isolate, so they share this.
let meter = {};

function add(amounts) {
  for (const [name, amount] of Object.entries(amounts)) meter[name] = (meter[name] ?? 0) + amount;
}

function countQuery(results) {
  add({ d1_queries: 1, d1_statements: results.length });
  for (const { meta } of results) add({ d1_rows_read: meta.rows_read, d1_rows_written: meta.rows_written });
  return results;
}

function meteredStatement(statement, sql) {
  const all = async () => countQuery([await statement.all()])[0];
  const raw = async () => {
    // `raw` reports no rows, and `all` merges columns of one name. Only a read can be made both ways.
    const { results } = await all();
    return /^select/i.test(sql) ? statement.raw() : results.map(Object.values);
  };
  return { statement, all, run: all, raw, bind: (...values) => meteredStatement(statement.bind(...values), sql) };
}

function meteredEnv(env) {
  const prepare = (sql) => meteredStatement(env.DB.prepare(sql), sql);
  const batch = async (items) => countQuery(await env.DB.batch(items.map(({ statement }) => statement)));
  const getByName = (name) => {
    add({ object_requests: 1 });
    return env.SESSIONS.getByName(name);
  };
  return { ...env, DB: { prepare, batch }, SESSIONS: { getByName } };
}

function after(target, method, observe) {
  const plain = target[method].bind(target);
  target[method] = (...values) => {
    const result = plain(...values);
    observe(result);
    return result;
  };
}

export class Session extends PlainSession {
  #cursors = [];

  constructor(ctx, env) {
    super(ctx, env);
    this.env = meteredEnv(env);
    after(ctx.storage.sql, "exec", (cursor) => this.#cursors.push(cursor));
    after(ctx.storage.kv, "get", () => add({ object_rows_read: 1 }));
    after(ctx.storage.kv, "put", () => add({ object_rows_written: 1 }));
    after(ctx.storage, "setAlarm", () => add({ object_rows_written: 1, object_requests: 1 }));
  }

  /** A waiting request ends with this call, once the run's summary is written. */
  async state(id, waitMs) {
    const state = await super.state(id, waitMs);
    for (const { rowsRead, rowsWritten } of this.#cursors.splice(0)) {
      add({ object_rows_read: rowsRead, object_rows_written: rowsWritten });
    }
    if (state?.finishedAt) add({ object_bytes: this.ctx.storage.sql.databaseSize });
    return state;
  }
}

export default {
  fetch(request, env, ctx) {
    if (new URL(request.url).pathname !== "/meter") return worker.fetch(request, meteredEnv(env), ctx);
    const reading = Response.json(meter);
    meter = {};
    return reading;
  },
};
