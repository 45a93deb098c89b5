import type { Random } from "../../src/lib/random.ts";

/** The part of JSON Schema that the OpenAPI description uses. */
export interface Schema {
  $ref?: string;
  type?: string | string[];
  enum?: unknown[];
  default?: unknown;
  format?: string;
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  minItems?: number;
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
}

/** Values that mean something to the server, by the name of their field. */
export type Known = Record<string, unknown[]>;

const TEXTS = [
  ...["", " ", "\0", "a\0b", "\ud800", "😀", "%", "%zz", "'; --", "../x", "a/b", "\r\n", "x".repeat(3_000)],
  ...["__proto__", "constructor", "toString", "-1", "1e999", "1.5", "NaN", "9".repeat(30), "general@", "game24@1e99"],
  ...["0000-01-01T00:00:00Z", "9999-12-31T23:59:59-23:59", "run_0", `ses_${"0".repeat(32)}`],
];
const NUMBERS = [0, -1, 0.5, 1e-320, 2 ** 31, Number.MAX_SAFE_INTEGER, 1e308];
const SHAPES = [null, true, [], [null], [[]], {}, { "": "" }, { toString: 0 }, JSON.parse('{"__proto__":{"a":1}}')];

export class Values {
  readonly #random: Random;
  readonly #components: Record<string, Schema>;
  readonly #known: Known;

  constructor(random: Random, components: Record<string, Schema>, known: Known) {
    this.#random = random;
    this.#components = components;
    this.#known = known;
  }

  /** Fits the schema's shape. The server may still refuse it, for a rule that a schema cannot state. */
  fitting(schema: Schema, name = ""): unknown {
    const random = this.#random;
    if (schema.$ref) return this.fitting(this.#components[schema.$ref.replace(/.*\//, "")] ?? {}, name);
    if (schema.enum) return random.pick(schema.enum);
    if (this.#known[name]) return structuredClone(random.pick(this.#known[name]));
    const choices = schema.anyOf ?? schema.oneOf ?? schema.allOf?.slice(0, 1);
    if (choices) return this.fitting(random.pick(choices), name);
    const least = schema.minimum ?? (schema.exclusiveMinimum ?? 0) + 1;
    switch ([schema.type].flat()[0]) {
      case "object":
        return this.fields(schema);
      case "array":
        return Array.from({ length: schema.minItems ?? 1 }, () => this.fitting(schema.items ?? {}));
      case "integer":
      case "number":
        return (
          schema.default ?? random.pick([least, schema.maximum ?? least, Math.min(least + 50, schema.maximum ?? 99)])
        );
      case "boolean":
        return random.chance(0.5);
      case "null":
        return null;
      default:
        return schema.format === "date-time" ? "2026-01-01T00:00:00Z" : `word${random.int(0, 9_999)}`;
    }
  }

  /** The required fields, and a few of the others. */
  fields({ properties = {}, required = [] }: Schema): Record<string, unknown> {
    const all = Object.entries(properties);
    const chosen = all.filter(([name]) => required.includes(name) || this.#random.chance(1 / (1 + all.length / 2)));
    return Object.fromEntries(chosen.map(([name, schema]) => [name, this.fitting(schema, name)]));
  }

  awkwardText(): string {
    return this.#random.pick(TEXTS);
  }

  /** With one part, at any depth, dropped or made awkward. Mostly it keeps its type, so as to get past the schema. */
  mutated(value: unknown): unknown {
    const random = this.#random;
    const parts = typeof value === "object" && value !== null ? Object.entries(value) : [];
    if (parts.length > 0 && random.chance(0.9)) {
      const [key, part] = random.pick(parts);
      const changed = { [key]: random.chance(0.1) ? undefined : this.mutated(part) };
      return Object.assign(Array.isArray(value) ? [] : {}, value, changed);
    }
    if (typeof value === "string" && random.chance(0.8)) return this.awkwardText();
    return random.pick(typeof value === "number" && random.chance(0.8) ? NUMBERS : [...SHAPES, ...SHAPES, ...TEXTS]);
  }
}
