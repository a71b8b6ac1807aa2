import { decodeFrame } from "./decode.js";
import { readingsIn } from "./readings.js";
import { ACK_DELAY, REMEMBERED_FRAMES, SILENCE_LIMIT } from "./settings.js";

/** Serves one station. Times are in seconds. */
export function createGateway({ deliver, acknowledge = () => {} }) {
  const seen = [];
  let heardAt = 0;
  return {
    receive(bytes, now = 0) {
      const frame = decodeFrame(bytes);
      if (!frame) return;
      heardAt = now;
      acknowledge(frame.sequence, ACK_DELAY);
      if (seen.includes(frame.sequence)) return;
      seen.push(frame.sequence);
      if (seen.length > REMEMBERED_FRAMES) seen.shift();
      deliver(readingsIn(frame.payload));
    },
    isLost: (now) => now - heardAt > SILENCE_LIMIT,
  };
}
