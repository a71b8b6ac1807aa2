import { digestOf } from "@/server/platform/digest";
import type { Correction } from "./correction";

/** Of what it does. Who made it, when and why can be reworded without making it another correction. */
export function correctionId(correction: Correction): string {
  return digestOf({ ...correction, reason: undefined, by: undefined, at: undefined, batch: undefined }).slice(0, 16);
}
