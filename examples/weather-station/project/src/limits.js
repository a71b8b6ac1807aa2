/** Bytes. */
export const MAX_PAYLOAD = 255;

export const MAX_RETRIES = 3;

/** Milliseconds. */
export const ACK_TIMEOUT = 800;
