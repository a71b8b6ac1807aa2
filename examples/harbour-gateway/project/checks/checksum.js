import { decodeFrame } from "../src/decode.js";
import { expect } from "./expect.js";
import { CORRUPT, SOUND } from "./frames.js";

const fate = (bytes) => (decodeFrame(bytes) ? "accepted" : "discarded");

expect("a sound frame", fate(SOUND), "accepted");
expect("a frame with one bit flipped", fate(CORRUPT), "discarded");
