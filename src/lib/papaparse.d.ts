// The published types would bring Node's globals into the Worker.
declare module "papaparse" {
  interface Parsed {
    data: string[][];
    errors: { row: number }[];
    meta: { cursor: number };
  }
  const Papa: {
    Parser: new (config: {
      delimiter: string;
      newline: string;
    }) => { parse(text: string, baseIndex: number, ignoreLastRow: boolean): Parsed };
  };
  export default Papa;
}
