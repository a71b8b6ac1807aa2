import { hash } from "node:crypto";
import { stringify } from "safe-stable-stringify";

export function sha256(content: string | Uint8Array): string {
  return hash("sha256", content);
}

/** Keys are sorted first, so equal values give equal digests. */
export function digestOf(value: object): string {
  return sha256(stringify(value) ?? "");
}
