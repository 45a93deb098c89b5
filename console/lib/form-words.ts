import { humanize } from "./format.ts";

/** How a form shows one field of a request. */
export interface FormField {
  /** Its name in the API: a dotted path, or a part of one. */
  param: string;
  label: string;
  /** How many of the API's units make one of the form's, as 60 seconds make a minute. */
  scale?: number;
}

/** A fault that the console itself finds in a field. It is shown as the server's refusals are. */
export class FieldError extends Error {
  readonly param: string;

  constructor(param: string, message: string) {
    super(message);
    this.param = param;
  }
}

export interface Worded<Field> {
  message: string;
  /** The field at fault, if the form has it. */
  field?: Field;
  /** Where the fault is within that field's value. */
  within: string[];
}

const KINDS: Record<string, string> = {
  int: "a whole number",
  number: "a number",
  string: "text",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

const BOUNDS: Record<string, string> = { ">=": "at least", ">": "more than", "<=": "at most", "<": "less than" };

/** The schemas' stock messages are written for programmers. */
function plainly(message: string, scale = 1): string {
  return message
    .replace(/Too \w+: expected (?:string|array) to have >=1 \w+$/, "It is empty.")
    .replace(/Too \w+: expected \w+ to (?:be|have) ([<>]=?)(-?[\d.]+)( \w+)?$/, (_, sign, bound, unit = "") => {
      const amount = (Number(bound) / scale).toLocaleString("en-US", { maximumFractionDigits: 6 });
      return `Give ${BOUNDS[sign]} ${amount}${unit}.`;
    })
    .replace(/Invalid input: expected (\w+), received \w+$/, (_, kind) => `Give ${KINDS[kind] ?? kind}.`)
    .replace(/Invalid option: expected one of (.+)$/, (_, list) => `Choose one of ${list.replaceAll("|", ", ")}.`)
    .replace(/ GET \/v1\/\S+ lists them\./, "");
}

/** Puts labels in place of the API's names. What is in quotes is the user's own text, and stays. */
export function withLabels(message: string, fields: readonly FormField[]): string {
  return message.replace(/"(?:[^"\\]|\\.)*"|\b[a-z]+(?:[._][a-z\d]+)+\b/g, (name) => {
    const field = fields.find(({ param }) => `.${param}`.endsWith(`.${name}`));
    return field ? `“${field.label}”` : name;
  });
}

/** The field that names the deepest part of `path`, and the rest of the path. */
function locate<Field extends FormField>(path: string, fields: readonly Field[]): Omit<Worded<Field>, "message"> {
  const [found] = fields
    .flatMap((field) => {
      const start = `.${path}.`.indexOf(`.${field.param}.`);
      return start < 0 ? [] : [{ field, rest: path.slice(start + field.param.length + 1) }];
    })
    .sort((a, b) => a.rest.length - b.rest.length || b.field.param.length - a.field.param.length);
  return { field: found?.field, within: found?.rest ? found.rest.split(".") : [] };
}

const isIndex = (key: string): boolean => /^\d+$/.test(key);

/** A refusal about `param`, in the words of the form that has these fields. */
export function inFormWords<Field extends FormField>(
  message: string,
  param: string | null,
  fields: readonly Field[],
): Worded<Field> {
  if (param === null) return { message: withLabels(plainly(message), fields), within: [] };
  const { field, within } = locate(param, fields);
  const place = field
    ? within.map((key) => (isIndex(key) ? `Entry ${Number(key) + 1}` : key)).join(" › ")
    : humanize(param.split(".").findLast((key) => !isIndex(key)) ?? "");
  const text = withLabels(plainly(message.replace(`${param}: `, ""), field?.scale), fields);
  return { message: place && message.includes(`${param}: `) ? `${place}: ${text}` : text, field, within };
}
