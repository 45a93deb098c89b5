import { tablesOf } from "../../documents/tables.ts";
import { wholeProblem } from "../../domain/caller-context.ts";
import type { Guide } from "../../domain/role.ts";
import { documentsOf } from "../../domain/task.ts";
import type { Demo } from "../../domain/version.ts";
import { mentionsDate } from "../../grading/answer/dates.ts";
import type { Context } from "../context.ts";
import { DEMOS } from "./demos.ts";
import { hasLongTable } from "./whole-table.ts";

/** What code can tell of a problem before any model has read it. */
interface Traits {
  text: string;
  hasChoices: boolean;
  hasDocuments: boolean;
  hasDatedDocument: boolean;
  table: "long" | "short" | null;
}

interface Topic {
  applies(traits: Traits): boolean;
  rules: string;
  demo?: Demo;
}

const ARRANGES =
  /\b(?:arrang\w+|fixed order|(?:what|which) order|orderings?|rotas?|rosters?|timetable|schedule (?:the|for)|shifts|plan the week|assign\w*|seat(?:ed|ing)|in a (?:line|row|queue)|(?:left|right) of|next to|finished (?:above|below|before|after|first|last))\b/i;
const ASSIGNS = /\b(?:rotas?|rosters?|timetable|schedule|shifts|assign\w*|next to|beside|between|opposite)\b/i;
const ROUNDS =
  /\b(?:round(?:ed|ing)?|nearest|decimal places?|refund\w*|invoices?|vat|pro rata)\b|\p{Sc} ?[\d,]+\.\d\d/iu;
const TIMES = /\b(?:when|(?:over)?due|weekends?|(?:mon|tues|wednes|thurs|fri|satur|sun|week)?days?)\b/i;
const SEARCH =
  "solutions(variables, rules, {distinct, limit}) is already defined. It gives the list of assignments that meet every rule.";
const arranges = ({ text }: Traits): boolean => ARRANGES.test(text);
const ranks = (traits: Traits): boolean => traits.hasChoices && arranges(traits) && !ASSIGNS.test(traits.text);

/** The first one that applies and has a demo gives the demo. */
const TOPICS: Topic[] = [
  {
    applies: ({ table }) => table === "long",
    rules:
      "tables[id] is already defined, with every row of a table as an object. Read the rows from it, and never copy them.",
    demo: DEMOS.longTable,
  },
  {
    applies: ranks,
    rules:
      "ordering(things, facts) is already defined, and finds the order. Copy the things, the facts and the options from the problem, as in the example. Work nothing out yourself, and write nothing else.",
    demo: DEMOS.ordering,
  },
  { applies: (traits) => arranges(traits) && !ranks(traits), rules: SEARCH, demo: DEMOS.rota },
  {
    applies: (traits) => arranges(traits) && !ranks(traits) && traits.hasChoices,
    rules:
      "choiceThatHolds(assignments, {A: rule, B: rule}) gives the letter of the choice that is true in all of them.",
  },
  {
    applies: ({ table }) => table === "short",
    rules: "tables[id] holds a table's rows as objects.",
    demo: DEMOS.shortTable,
  },
  {
    applies: ({ text, hasDatedDocument }) =>
      mentionsDate(text) || /\b(?:date|deadline)\b/i.test(text) || (hasDatedDocument && TIMES.test(text)),
    rules:
      'These are already defined, for dates written "2024-02-29": addDays(date, n), addMonths(date, n), addYears(date, n), daysBetween(from, to), weekday(date) and formatDate(date, format). There is no clock: work out today from what the problem says.',
    demo: DEMOS.dates,
  },
  {
    applies: ({ text, table }) => table !== null || ROUNDS.test(text),
    rules: "sum(list) and round(x, places) are already defined, and exact for money.",
  },
  {
    applies: ({ hasDocuments, table }) => hasDocuments && !table,
    rules: "documents[id] holds a document's whole text.",
  },
  {
    applies: (traits) => traits.hasChoices && !arranges(traits),
    rules: "Work out which option holds, and give its letter.",
  },
];

/** The helpers that a problem may need, with a demo of them. A problem that needs none keeps its short prompt. */
export function guideFor(context: Context): Guide | undefined {
  if (!context.guidesPrograms) return undefined;
  const documents = documentsOf(context);
  const text = wholeProblem(context);
  const traits: Traits = {
    text,
    // Choices may also be typed into the problem's text.
    hasChoices: /^\(?A[).] .*\n\(?B[).] /m.test(text),
    hasDocuments: documents.length > 0,
    hasDatedDocument: documents.some((document) => mentionsDate(document.text)),
    table: hasLongTable(context) ? "long" : tablesOf(documents).length > 0 ? "short" : null,
  };
  const topics = TOPICS.filter(({ applies }) => applies(traits));
  if (topics.length === 0) return undefined;
  return { rules: topics.map(({ rules }) => rules).join(" "), demo: topics.find(({ demo }) => demo)?.demo };
}
