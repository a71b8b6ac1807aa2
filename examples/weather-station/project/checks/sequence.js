import { createStation } from "../src/station.js";
import { expect } from "./expect.js";

const numbers = [];
const station = createStation({ transmit: async (frame) => numbers.push(frame[5]) > 0 });
for (let count = 0; count < 258; count++) await station.send([]);

expect("frames out of order", numbers.filter((number, index) => number !== index % 256).length, 0);
expect("the number after 255", numbers[256], 0);
