export const MAX_FILE_BYTES = 20 * 2 ** 20;
export const MAX_ITEMS = 50_000;
/** One item as JSON. At three bytes a character it fits a value of D1 together with a staged part. */
export const MAX_ITEM_CHARACTERS = 300_000;
/** All of a file's items as JSON, where each repeats its columns' names. */
export const MAX_IMPORT_CHARACTERS = 64_000_000;
/** A row as the file spells it, escapes and unused columns included. */
export const MAX_ROW_MEGABYTES = 1;
export const MAX_ROW_BYTES = MAX_ROW_MEGABYTES * 2 ** 20;
export const MAX_COLUMNS = 500;
/** The parts of a workbook that are read, once unzipped. */
export const MAX_UNZIPPED_BYTES = 100 * 2 ** 20;
/** Of an option that names columns or a sheet. */
export const MAX_OPTION_CHARACTERS = 200;
