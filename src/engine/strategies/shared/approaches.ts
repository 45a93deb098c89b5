const APPROACHES = [
  "Take the most direct way.",
  "First list what is given and what is asked.",
  "Work in small steps, and check each one.",
  "Make a short plan, then follow it.",
  "Find an answer, then test it against the problem.",
  "Start from what is asked, and work out what that needs.",
];

/** A line that makes each attempt's prompt different, since some models ignore temperature. Attempts count from 1. */
export function approachOf(attempt: number): string {
  return `This is attempt ${attempt}. ${approachText(attempt)}`;
}

/** The same line without the attempt's number. */
export function approachText(attempt: number): string {
  return APPROACHES[(attempt - 1) % APPROACHES.length] as string;
}
