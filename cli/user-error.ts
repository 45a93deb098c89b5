/** A failure that the user can act on. The command prints its message alone, with no stack. */
export class UserError extends Error {
  override name = "UserError";
}
