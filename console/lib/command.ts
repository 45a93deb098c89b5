/** Set when the console is built, by the copy of Cairn that builds it. */
declare const CAIRN_COMMAND: string;

/** A `cairn` command line, as it is typed in a checkout or beside an installed package. */
export function commandLine(command: string): string {
  return command.replace(/^cairn/, CAIRN_COMMAND);
}
