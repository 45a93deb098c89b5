/** The checker cannot tell: the notation is unknown or ambiguous, or a value is past a limit. */
export class CannotTell extends Error {}

export const ambiguous = (what: string): CannotTell =>
  new CannotTell(`${what} is ambiguous: add brackets or an operator.`);

/** An expression has no value, as with division by zero. */
export class NoValue extends CannotTell {}
