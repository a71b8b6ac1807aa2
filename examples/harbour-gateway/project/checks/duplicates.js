import { createGateway } from "../src/gateway.js";
import { expect } from "./expect.js";
import { SOUND } from "./frames.js";

let deliveries = 0;
const gateway = createGateway({ deliver: () => deliveries++ });
for (let count = 0; count < 3; count++) gateway.receive(SOUND);

expect("deliveries of a frame that came three times", deliveries, 1);
