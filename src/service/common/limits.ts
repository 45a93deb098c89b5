export const MAX_BODY_BYTES = 1024 * 1024;
export const MAX_JSON_DEPTH = 64;
export const MAX_PROBLEM_CHARACTERS = 100_000;
export const MAX_METADATA_CHARACTERS = 16_000;
/** Patches could otherwise grow a version past what a row can hold. */
export const MAX_CONFIG_BYTES = 1024 * 1024;
