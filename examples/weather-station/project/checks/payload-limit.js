import { encodeFrame } from "../src/frame.js";
import { expect } from "./expect.js";

function attempt(size) {
  try {
    encodeFrame(0, new Uint8Array(size));
    return "sent";
  } catch {
    return "refused";
  }
}

expect("a payload of 16 bytes", attempt(16), "sent");
expect("a payload of 241 bytes", attempt(241), "refused");
