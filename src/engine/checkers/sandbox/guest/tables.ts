/** A function that defines `tables`. Reading a table whose rows do not line up throws, since any sum of it could be wrong. */
export const TABLES = `(all) => {
const tables = (globalThis.tables = {});
for (const { id, columns, rows, fault } of all) {
  const get = () => { throw new Error("The table " + id + " cannot be read. " + fault); };
  const value = rows.map((row) => Object.fromEntries(columns.map((name, at) => [name, row[at]])));
  Object.defineProperty(tables, id, fault ? { get } : { value, enumerable: true, writable: true });
}
}`;
