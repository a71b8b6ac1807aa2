import { decodeFrame } from "../src/decode.js";
import { expect } from "./expect.js";
import { SOUND, VERSION_3 } from "./frames.js";

const fate = (bytes) => (decodeFrame(bytes) ? "accepted" : "discarded");

expect("a sound frame", fate(SOUND), "accepted");
expect("a frame of version 3", fate(VERSION_3), "discarded");
