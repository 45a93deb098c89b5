import LIBRARIES from "./libraries.json" with { type: "json" };

/** Defines the helpers for dates written `2024-02-29`, by date-fns. The sandbox's time zone is always UTC. */
export const DATES = `(() => {
"use strict";
${LIBRARIES.dates.source}
const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
const { Date } = globalThis;
function read(date) {
  if (date instanceof Date && !Number.isNaN(+date)) return date;
  const [, year, month, day] = /^(\\d{4})-(\\d\\d?)-(\\d\\d?)$/.exec(date) ?? [];
  if (!year) throw new TypeError('Write a date as "2024-02-29", not as ' + JSON.stringify(date));
  if (!library.isExists(+year, month - 1, +day)) throw new RangeError("There is no date " + date);
  return new Date(+year, month - 1, +day);
}
for (const name of ["addDays", "addMonths", "addYears"]) {
  globalThis[name] = (date, count) => {
    if (!Number.isInteger(count)) throw new TypeError(name + " needs a whole number after the date, and got " + count);
    return library.lightFormat(library[name](read(date), count), "yyyy-MM-dd");
  };
}
const { addDays } = globalThis;
globalThis.addHours = (date, hours) => {
  if (hours % 24 !== 0) throw new RangeError("A date has no time of day, so addHours needs whole days, and got " + hours + " hours");
  return addDays(date, hours / 24);
};
globalThis.daysBetween = (from, to) => library.differenceInCalendarDays(read(to), read(from));
globalThis.weekday = (date) => WEEKDAYS[read(date).getDay()];
globalThis.formatDate = (date, format) => {
  if (!/^(?:(?:y{4}|yy|mm?|dd?)(?:[-/. ]|$))+$/i.test(format)) {
    throw new TypeError('formatDate needs a format such as "MM/DD/YYYY", and got ' + JSON.stringify(format));
  }
  return library.lightFormat(read(date), format.toLowerCase().replaceAll("m", "M"));
};
})()`;
