import { encodeFrame } from "./frame.js";
import { ACK_TIMEOUT, MAX_RETRIES } from "./limits.js";

/** `radio.transmit(frame, timeout)` resolves to whether the frame was acknowledged. */
export function createStation(radio) {
  let sequence = 0;
  return {
    async send(payload) {
      const frame = encodeFrame(sequence, payload);
      sequence = (sequence + 1) % 256;
      for (let attempt = 0; attempt <= MAX_RETRIES; attempt++) {
        if (await radio.transmit(frame, ACK_TIMEOUT)) return true;
      }
      return false;
    },
  };
}
