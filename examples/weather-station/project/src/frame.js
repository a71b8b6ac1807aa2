import { checksum } from "./checksum.js";
import { MAX_PAYLOAD } from "./limits.js";

const SYNC_PATTERN = [0x54, 0x45, 0x52, 0x4e];
const PROTOCOL_VERSION = 2;

export function encodeFrame(sequence, payload) {
  if (payload.length > MAX_PAYLOAD) {
    throw new RangeError(`A payload of ${payload.length} bytes does not fit in a frame.`);
  }
  const body = [...SYNC_PATTERN, PROTOCOL_VERSION, sequence, payload.length, ...payload];
  return Uint8Array.from([...body, checksum(body)]);
}
