import { v7 } from "uuid";

export const DAY_MS = 86_400_000;
const TIME_DIGITS = 12;

/** Ids sort by the time they were made, so one index serves lookups, listing and filters by time. */
export function newId(prefix: string): string {
  return `${prefix}_${v7().replaceAll("-", "")}`;
}

export function timeOfId(id: string): number {
  const start = id.indexOf("_") + 1;
  return Number.parseInt(id.slice(start, start + TIME_DIGITS), 16);
}

/** Sorts after every id made before `time`, and before all the others. */
export function idBoundAt(prefix: string, time: number): string {
  return `${prefix}_${Math.max(0, time).toString(16).padStart(TIME_DIGITS, "0")}`;
}

export function isoTime(time: number = Date.now()): string {
  return new Date(time).toISOString();
}

/** The day in UTC, by which usage and the daily quota are counted. */
export function isoDay(time: number = Date.now()): string {
  return isoTime(time).slice(0, 10);
}
