import { type SQL, sql } from "drizzle-orm";
import { OWN_FAILURES } from "../../engine/domain/errors.ts";

const CODES = sql.raw(OWN_FAILURES.map((code) => `'${code}'`).join(", "));

/**
 * A condition on a result: it says nothing of its arm, because the provider failed or the answer could not be graded.
 * A failed run's reason, which is stored as JSON, starts with its error's code and a colon.
 */
export const IS_LEFT_OUT: SQL<boolean> = sql`(grade = 'error'
  and substr(reason, 2, instr(reason, ':') - 2) not in (${CODES}))`.mapWith(Boolean);
