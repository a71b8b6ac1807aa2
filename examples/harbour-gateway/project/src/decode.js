const HEADER_BYTES = 7;
const KNOWN_VERSION = 2;

function crc8(bytes) {
  let crc = 0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc & 0x80 ? (crc << 1) ^ 0x07 : crc << 1) & 0xff;
  }
  return crc;
}

/** Null for a frame that is to be discarded. */
export function decodeFrame(bytes) {
  const [version, sequence, length] = bytes.subarray(4, HEADER_BYTES);
  if (bytes.length !== HEADER_BYTES + length + 1) return null;
  if (crc8(bytes.subarray(0, -1)) !== bytes.at(-1)) return null;
  if (version !== KNOWN_VERSION) return null;
  return { sequence, payload: bytes.subarray(HEADER_BYTES, -1) };
}
