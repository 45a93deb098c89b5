import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Run, RunQuery } from "../../../client/index.ts";
import { humanize } from "../../lib/format.ts";
import { href, navigate, type Query } from "../../lib/router.ts";
import { VERIFICATIONS } from "../../run/labels.tsx";
import { type Option, Select, TextField } from "../../ui/field.tsx";

const STATUSES: Run["status"][] = ["running", "completed", "incomplete", "failed", "cancelled"];
const TYPING_MS = 300;

function anyOf(values: string[]): Option[] {
  return [{ value: "", label: "Any" }, ...values.map((value) => ({ value, label: humanize(value) }))];
}

/** The start of a day in the user's time zone. */
function midnight(day: string | undefined, daysLater: number): string | undefined {
  const time = new Date(`${day}T00:00`);
  time.setDate(time.getDate() + daysLater);
  return time.toJSON() ?? undefined;
}

/** The address takes the API's own filters, and days as `from` and `to`. The server refuses what it does not know. */
export function runQueryOf({ from, to, ...filters }: Query): RunQuery {
  return { created_after: midnight(from, 0), created_before: midnight(to, 1), ...filters };
}

export function Filters({ query }: { query: Query }): VNode {
  const [draft, setDraft] = useState(query);
  useEffect(() => setDraft(query), [JSON.stringify(query)]);
  useEffect(() => {
    if (href("/runs", draft) === href("/runs", query)) return undefined;
    const timer = setTimeout(() => navigate("/runs", draft, { replace: true }), TYPING_MS);
    return () => clearTimeout(timer);
  }, [draft]);
  const bind = (name: string): { value: string; onChange: (value: string) => void } => ({
    value: draft[name] ?? "",
    onChange: (value) => setDraft((last) => ({ ...last, [name]: value })),
  });
  return (
    <search class="fields">
      <TextField label="Program" placeholder="Any" {...bind("program")} />
      <Select label="Status" options={anyOf(STATUSES)} {...bind("status")} />
      <Select label="Verification" options={anyOf(Object.keys(VERIFICATIONS))} {...bind("verification")} />
      <TextField label="User" placeholder="Any" {...bind("user")} />
      <TextField label="From" type="date" {...bind("from")} />
      <TextField label="To" type="date" {...bind("to")} />
    </search>
  );
}
