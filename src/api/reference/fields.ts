import { html } from "hono/html";
import type { Schema } from "./description.ts";

export type Html = ReturnType<typeof html>;

export interface Field {
  name: string;
  schema: Schema;
  /** Such as "required". */
  remarks: string[];
}

/** Text in which backticks mark code. */
export function prose(text = ""): Html {
  return html`${text.split("`").map((part, index) => (index % 2 === 1 ? html`<code>${part}</code>` : part))}`;
}

/** A named schema is a link, and is spelled out at the end of the page. */
export function showSchema(schema: Schema): Html {
  return html`<span class="type">${typeOf(schema)}</span>${innerFields(schema)}`;
}

export function showFields(fields: Field[]): Html {
  return html`<dl>${fields.map(showField)}</dl>`;
}

function showField({ name, schema, remarks }: Field): Html {
  const inner = innerFields(schema);
  const notes = [...remarks, ...boundsOf(schema)].join(" · ");
  return html`<dt><b>${name}</b> <span class="type">${typeOf(schema)}</span> <small>${notes}</small></dt>
<dd>${prose(schema.description)}${inner.length > 0 && html`<details><summary>Fields</summary>${inner}</details>`}</dd>`;
}

export function nameOf({ $ref }: Schema): string | undefined {
  return $ref?.split("/").at(-1);
}

export function innerFields(schema: Schema): Html[] {
  const { properties = {}, required = [], items, allOf = [], anyOf = [], oneOf = [] } = schema;
  const own = Object.entries(properties).map(([name, field]) => ({
    name,
    schema: field,
    remarks: required.includes(name) ? ["required"] : [],
  }));
  const alternatives = [...anyOf, ...oneOf].flatMap((each, index, all) => {
    const inner = innerFields(each);
    if (inner.length === 0 || all.filter(({ type }) => type !== "null").length === 1) return inner;
    return html`<h5>${each.title ?? `Form ${index + 1}`}</h5>${inner}`;
  });
  const parts = [...allOf, ...(items ? [items] : [])].flatMap(innerFields);
  return [...(own.length > 0 ? [showFields(own)] : []), ...parts, ...alternatives];
}

function typeOf(schema: Schema): Html {
  const name = nameOf(schema);
  if (name) return html`<a href="#schema-${name}">${name}</a>`;
  const values = "const" in schema ? [schema.const] : schema.enum;
  if (values) return html`${values.map((value) => JSON.stringify(value)).join(" | ")}`;
  if (schema.allOf) return joined(schema.allOf.map(typeOf), " and ");
  const alternatives = schema.anyOf ?? schema.oneOf;
  if (alternatives?.every(({ type }) => type === "object")) return html`object`;
  if (alternatives) return joined(alternatives.map(typeOf), " | ");
  const { type = "any", items = {}, format } = schema;
  const showType = (each: string): Html =>
    each === "array" ? html`list of ${typeOf(items)}` : html`${each === "string" ? (format ?? each) : each}`;
  return joined([type].flat().map(showType), " | ");
}

function joined(parts: Html[], separator: string): Html {
  return html`${parts.flatMap((part, index) => (index > 0 ? [separator, part] : [part]))}`;
}

function boundsOf(schema: Schema): string[] {
  const bounds: [string, number | undefined][] = [
    ["from #", schema.minimum],
    ["above #", schema.exclusiveMinimum],
    ["up to #", schema.maximum],
    ["up to # characters", schema.maxLength],
    ["up to # items", schema.maxItems],
  ];
  const shown = bounds.flatMap(([words, bound]) =>
    bound === undefined || Math.abs(bound) === Number.MAX_SAFE_INTEGER ? [] : words.replace("#", String(bound)),
  );
  return "default" in schema ? [...shown, `default ${JSON.stringify(schema.default)}`] : shown;
}
