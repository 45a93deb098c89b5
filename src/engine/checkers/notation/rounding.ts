import { withDigits } from "./words.ts";

/** What some words say of rounding. */
export interface Rounding {
  /** The digits kept after the point, which is -1 for tens. Null where the words do not say. */
  places: number | null;
  /** The words name no direction, such as up or down. */
  isToNearest: boolean;
}

const PLACES = new Map(
  Object.entries({
    thousandth: 3,
    hundredth: 2,
    cent: 2,
    penny: 2,
    tenth: 1,
    "whole number": 0,
    integer: 0,
    dollar: 0,
    euro: 0,
    ten: -1,
    hundred: -2,
    thousand: -3,
  }),
);
const PRECISION = `to (?:the (?:nearest )?(${[...PLACES.keys()].join("|")})|(\\w+) decimal(?: place)?s?)`;
/** "Ten thousand" and "tenth of a percent" are not the precision that their first word names. */
const STATED = new RegExp(`\\b${PRECISION}(?![-\\w]| (?:of|hundred|thousand|million|billion))`, "i");
const REQUEST = new RegExp(
  `[,.?]? \\(?(?:round(?:ed)?(?: it| (?:your|the) (?:answer|result))? )?${PRECISION}\\)?[.?]?$`,
  "i",
);

function placesIn([, name, count]: RegExpExecArray): number | null {
  const digits = withDigits(count ?? "");
  return /^\d\d?$/.test(digits) ? Number(digits) : (PLACES.get(name?.toLowerCase() ?? "") ?? null);
}

/** Null for a text that does not speak of rounding, and "unclear" for a precision such as "the nearest quarter". */
export function roundingIn(text: string): Rounding | "unclear" | null {
  const stated = STATED.exec(text);
  if (!stated && /\b(?:nearest|significant)\b|\bround\w* (?:\w+ )?to (?:the|an?) /i.test(text)) return "unclear";
  if (!stated && !/\bround/i.test(text)) return null;
  return { places: stated && placesIn(stated), isToNearest: !/\b(?:up|down|truncat|cut)/i.test(text) };
}

/** Takes a closing request to round off a question, as in "What is 10/3, rounded to the cent?" */
export function withoutRoundingRequest(question: string): { rest: string; places: number | null } {
  const request = REQUEST.exec(question);
  const places = request && placesIn(request);
  return { rest: request && places !== null ? question.slice(0, request.index) : question, places };
}
