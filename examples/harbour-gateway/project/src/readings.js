const TYPES = new Map([
  [1, { name: "air temperature", divisor: 10, unit: "°C" }],
  [2, { name: "water temperature", divisor: 10, unit: "°C" }],
]);

/** Each reading is a type byte and a signed 16-bit number. Unknown types are skipped. */
export function readingsIn(payload) {
  const view = new DataView(payload.buffer, payload.byteOffset, payload.length);
  const readings = [];
  for (let offset = 0; offset + 3 <= payload.length; offset += 3) {
    const type = TYPES.get(payload[offset]);
    if (type) readings.push({ name: type.name, value: view.getInt16(offset + 1) / type.divisor, unit: type.unit });
  }
  return readings;
}
