/** How many sequence numbers are kept, to tell a repeated frame. */
export const REMEMBERED_FRAMES = 64;

/** Milliseconds. */
export const ACK_DELAY = 80;

/** Seconds. */
export const SILENCE_LIMIT = 600;
