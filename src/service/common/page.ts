import { z } from "zod";

/** Without the mark, any word would pass for a cursor of a list that is sorted by name. */
const NAME_MARK = "after_";

export const NUMBER_CURSOR = /^\d{1,9}$/;
export const DAY_CURSOR = /^\d{4}-\d\d-\d\d$/;
export const NAME_CURSOR = new RegExp(`^${NAME_MARK}[\\w.-]{1,64}$`);

export function idCursor(prefix: string): RegExp {
  return new RegExp(`^${prefix}_[0-9a-f]{32}$`);
}

export function cursorOfName({ name }: { name: string }): string {
  return NAME_MARK + name;
}

export function nameInCursor(cursor: string): string {
  return cursor.slice(NAME_MARK.length);
}

/** Refuses a cursor that is not of the list's own form, which would otherwise give a wrong page with no warning. */
export function pageQuerySchema(
  form: RegExp,
): z.ZodObject<{ limit: z.ZodDefault<z.ZodCoercedNumber>; cursor: z.ZodOptional<z.ZodString> }, z.core.$strict> {
  const cursor = z.string().regex(form, "Send the `next_cursor` of this list's page before.");
  return z.strictObject({
    limit: z.coerce.number().int().min(1).max(100).default(20),
    cursor: cursor.optional().meta({ description: "The `next_cursor` of the page before." }),
  });
}
export type PageQuery = z.infer<ReturnType<typeof pageQuerySchema>>;

export interface Page<Item> {
  data: Item[];
  next_cursor: string | null;
}

export function pageSchema<Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> {
  return z.object({ data: z.array(item), next_cursor: z.string().nullable() });
}

/** `items` holds one more than the limit where there is a next page. */
export function pageOf<Item>(items: Item[], { limit }: PageQuery, cursorOf: (item: Item) => string): Page<Item> {
  const data = items.slice(0, limit);
  const last = data.at(-1);
  return { data, next_cursor: items.length > limit && last ? cursorOf(last) : null };
}
