import { InputError } from "@/server/platform/errors";
import type { StandardRef } from "../provision-ref";

const NAME = /^[^\p{Cc}]{1,120}$/u;

export function assertNameable(ref: StandardRef): void {
  for (const part of ["id", "revision"] as const) {
    if (!NAME.test(ref[part])) throw new InputError(`A standard's ${part} must be one line of 1 to 120 characters.`);
  }
}
