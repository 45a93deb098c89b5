import type { Demo } from "../../domain/version.ts";
import { fenced } from "../../prompting/replies/code-blocks.ts";

const demo = (input: Demo["input"], ...lines: string[]): Demo => ({ input, output: { program: fenced(...lines) } });
const shown = (id: string, ...lines: string[]): string => [`<document id="${id}">`, ...lines, "</document>"].join("\n");

/** One worked problem for each family of helpers. */
export const DEMOS = {
  longTable: demo(
    {
      documents: shown(
        "trips",
        'The table "trips" has 310 rows.',
        'Columns: "driver", "kind" (one of ["city","airport"]), "fare" (numbers)',
        "First rows:",
        '{"driver":"Mo","kind":"city","fare":12.4}',
        "[…]",
      ),
      problem: "What did the airport trips bring in altogether?",
    },
    "// The airport trips, from the whole table",
    'const trips = tables["trips"].filter((row) => row["kind"] === "airport");',
    "// Their fares added up",
    'const answer = sum(trips.map((row) => row["fare"]));',
  ),
  shortTable: demo(
    {
      documents: shown("costs", "(in thousands) | 2022 | 2021", "Rent | $1,260 | $1,400", "Grants | (35) | 20"),
      problem: "By what percentage did rent change from 2021 to 2022?",
    },
    "// Row Rent, columns 2021 and 2022",
    "const rent2021 = 1400;",
    "const rent2022 = 1260;",
    "// A change is the later amount less the earlier one",
    "const change = rent2022 - rent2021;",
    "// The question asks for it as a percentage of the earlier one",
    "const answer = round((change / rent2021) * 100, 2);",
  ),
  dates: demo(
    { problem: "A parcel came the day before yesterday, on 2/27/1987. What was the date 3 weeks ago in MM/DD/YYYY?" },
    "// The given date is 2/27/1987: year 1987, month 2, day 27",
    'const given = "1987-02-27";',
    "// The given date is the day before yesterday, so today is 2 days after it",
    "const today = addDays(given, 2);",
    "// 3 weeks ago is 21 days before today",
    "const asked = addDays(today, -21);",
    'const answer = formatDate(asked, "MM/DD/YYYY");',
  ),
  ordering: demo(
    {
      problem: [
        "In a park, there are four trees: an elm, an oak, a pine tree, and a yew. The yew is taller than the pine tree. The elm is the second-tallest. The oak is shorter than the pine tree.",
        "",
        "Which is true?",
        "Options:",
        "(A) The elm is the tallest.",
        "(B) The yew is the tallest.",
        "Answer with the letter of one option.",
      ].join("\n"),
    },
    'const things = ["elm", "oak", "pine tree", "yew"];',
    'const facts = ["The yew is taller than the pine tree.", "The elm is the second-tallest.", "The oak is shorter than the pine tree."];',
    'const options = { A: "The elm is the tallest.", B: "The yew is the tallest." };',
    "const answer = ordering(things, facts).which(options);",
  ),
  rota: demo(
    {
      problem:
        "Make a rota for Mon, Tue and Wed, with Ida or Jo on each day. Ida is away on Mon. Nobody works two days running, or more than twice.",
    },
    'const days = ["Mon", "Tue", "Wed"];',
    'const people = ["Ida", "Jo"];',
    "const rules = [",
    "  // Ida is away on Mon",
    '  (s) => s.Mon !== "Ida",',
    "  // Nobody works two days running",
    "  ...days.slice(1).map((day, i) => (s) => s[day] !== s[days[i]]),",
    "  // Nobody works more than twice",
    "  ...people.map((person) => (s) => days.filter((day) => s[day] === person).length <= 2),",
    "];",
    "const answer = solutions(Object.fromEntries(days.map((day) => [day, people])), rules, { limit: 1 })[0];",
  ),
};
