import { z } from "zod";
import type { RunErrorCode } from "../../engine/domain/errors.ts";
import type { Effort, Tokens } from "../../engine/domain/model.ts";
import type { JsonObject } from "../../lib/json.ts";
import type { ModelConfig } from "../config.ts";
import type { ProviderError } from "../provider-error.ts";
import type { Ending } from "./ending.ts";

/** What one JSON body, or all the events of a stream, add up to. */
export interface Completion {
  text: string;
  reasoning: string;
  /** Null where the provider did not say. */
  ending: Ending | null;
  /** What the provider said of an ending that is a fault. */
  cause?: string | undefined;
  tokens: Tokens | null;
  /** Those of the output tokens that the provider counts as thinking. */
  thinkingTokens?: number;
}

/** A parameter that a model may refuse. */
export interface Parameter {
  /** Where it is in the request's body. */
  path: readonly [string] | readonly [string, string];
  /** How an error speaks of it. */
  mention: RegExp;
  otherName?: string;
}

/** How a provider is asked for an effort. */
export interface Efforts {
  /** Merge patches of the request, the best first. Its models differ in which they take, and say so with an error. */
  fields: Record<Effort, readonly JsonObject[]>;
  /** How that error speaks of them. */
  mention: RegExp;
}

/** Puts together the ways to turn thinking off, and the ways to ask for each level of it. */
export function effortFields(
  none: JsonObject[],
  atLevel: (level: Exclude<Effort, "none">) => JsonObject[],
): Efforts["fields"] {
  return { none, low: atLevel("low"), medium: atLevel("medium"), high: atLevel("high") };
}

/** A wire format: where ax's request for it needs correcting, and how its replies are read. */
export interface Provider {
  axName: "openai" | "anthropic" | "google-gemini";
  /** The model that ax writes the request for, where that is not the configured one. */
  axModel?: string;
  maxTemperature: number;
  maxStops: number;
  /** One with another name comes before that name's own entry. */
  parameters: readonly Parameter[];
  efforts: Efforts;
  /** The endpoint's path, given the base URL's without a final slash. */
  path(base: string, config: ModelConfig): string;
  correct?(body: JsonObject, config: ModelConfig): JsonObject;
  /** Throws `ZodError` for messages of another format. */
  read(messages: unknown[]): Completion;
  /** Errors whose status misleads. */
  classify?(error: ProviderError): RunErrorCode | null;
}

export const countSchema = z.int().min(0).nullish().catch(null);

/** Some servers send zeros for usage that they did not count, and no prompt is empty. */
export function countedTokens(input: number, output: number | null | undefined, cached: number): Tokens | null {
  if (input === 0 || output === null || output === undefined) return null;
  return { input_tokens: input, output_tokens: output, cached_tokens: Math.min(cached, input) };
}
