const frame = (hex) => Buffer.from(hex, "hex");

export const SOUND = frame("5445524e0207030100d247");
export const CORRUPT = frame("5445524e0207030100d347");
export const VERSION_3 = frame("5445524e0308030100d25e");
