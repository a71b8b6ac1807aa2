import { checksum } from "../src/checksum.js";
import { encodeFrame } from "../src/frame.js";
import { expect } from "./expect.js";

const hex = (byte) => `0x${byte.toString(16).padStart(2, "0")}`;
const frame = encodeFrame(7, [0x01, 0x00, 0xd2]);

expect('checksum of "123456789"', hex(checksum(Buffer.from("123456789"))), "0xf4");
expect("last byte of a frame", hex(frame.at(-1)), hex(checksum(frame.subarray(0, -1))));
