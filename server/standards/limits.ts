export const MAX_STANDARD_BYTES = 200 * 1024 * 1024;

/** Levels of lists, quotations or inline markup inside one another. */
export const MAX_NESTING = 32;
