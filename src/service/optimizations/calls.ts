import type { Model } from "../../engine/domain/model.ts";
import { estimatePromptTokens } from "../../engine/domain/tokens.ts";
import { chargeFor, chargeForResult } from "../../engine/runtime/ledger.ts";
import { hashJson } from "../../lib/json.ts";
import { invalidField, notFound, ServiceError } from "../common/errors.ts";
import { newId } from "../common/ids.ts";
import type { OptimizationRow } from "../db/tables/optimizations.ts";
import { configuredModels } from "../programs/served-by.ts";
import type { Caller } from "../tenants/caller.ts";
import { grantTokens } from "../tenants/quotas.ts";
import { type Attempt, holding, reserve, settle, spentOn } from "./attempt.ts";
import { assertSameEngine, outdated } from "./open.ts";
import { assertUnfinished, getOptimizationRow } from "./read.ts";
import type { CallResult, ParsedCallRequest } from "./schemas.ts";
import { budgetExhausted, capPassedBy } from "./spending.ts";

/** One attempt at a model against the optimization's caps, or the reply that its key already has. */
export async function callModel(caller: Caller, id: string, request: ParsedCallRequest): Promise<CallResult> {
  const { key, messages, max_tokens, temperature, stop, reply_schema, effort, earlier, timeout_ms } = request;
  const before = await getOptimizationRow(caller, id);
  assertSameEngine(before.engine_revision);
  const model = modelFor(caller, before, request.model);
  const asked = { messages, maxTokens: max_tokens, temperature, stop, replySchema: reply_schema, effort };
  const most = { input_tokens: estimatePromptTokens(messages), output_tokens: max_tokens, cached_tokens: 0 };
  const attempt: Attempt = {
    id: newId("try"),
    optimizationId: id,
    key,
    requestHash: hashJson([model.name, asked]),
    worstCase: chargeFor(most, model.prices, true),
  };

  const { call, row } = await reserve(caller, attempt);
  if (!row) throw notFound("optimization");
  if (call && call.request_hash !== attempt.requestHash) {
    throw new ServiceError("idempotency_conflict", "This key was used for another request.", { param: "key" });
  }
  if (call?.answer) return { ...call.answer, replayed: true };
  if (call?.attempt_id !== attempt.id) {
    const isHeld = (call?.held_until ?? 0) >= Date.now();
    const refused = refusal(row, attempt, isHeld);
    const { tokens } = spentOn(attempt.worstCase);
    // Where no cap refused it, the tenant's daily quota may have.
    if (!isHeld && refused.code === "call_in_flight") await grantTokens(caller, { most: tokens, least: tokens }, false);
    throw refused;
  }

  // Nothing aborts it: a reply that is paid for is kept, though its caller may have gone.
  const options = { earlier, timeoutMs: timeout_ms, signal: new AbortController().signal };
  const result = await holding(caller, attempt, model.attempt(asked, options));
  await settle(caller, attempt, result, chargeForResult(result, attempt.worstCase, model.prices));
  return { ...result, replayed: false };
}

function modelFor({ env }: Caller, row: OptimizationRow, name: string | null): Model {
  const known = name === null ? row.models[0] : row.models.find((model) => model.name === name);
  if (!known) throw invalidField("model", `The models are ${row.models.map((model) => model.name).join(", ")}.`);
  const model = configuredModels(env).find(({ name, id }) => name === known.name && id === known.id);
  if (!model) throw outdated(`The model ${known.name} has changed`);
  if (row.max_cost_usd !== null && !model.prices) {
    throw invalidField("model", `${model.name} has no prices, so max_cost_usd could not hold. Cap tokens instead.`);
  }
  return model;
}

function refusal(row: OptimizationRow, { worstCase }: Attempt, isHeld: boolean): ServiceError {
  assertUnfinished(row);
  const cap = capPassedBy(row, spentOn(worstCase));
  if (cap && !isHeld && !row.gate_holds) return budgetExhausted(row, cap, "this call");
  const message = row.gate_holds
    ? "The gate's evaluation holds what is left of the caps. Ask again when it has ended."
    : "A call with this key is in flight. Ask again for its reply.";
  return new ServiceError("call_in_flight", message, { retryAfterSeconds: 1 });
}
