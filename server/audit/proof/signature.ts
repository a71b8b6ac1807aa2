import { createPublicKey, sign, verify, type KeyObject } from "node:crypto";
import { z } from "zod";
import { sha256 } from "@/server/platform/digest";
import { InputError, orElse } from "@/server/platform/errors";

/** Ed25519. Both are base64, and the key is DER SubjectPublicKeyInfo. */
export const signatureSchema = z.strictObject({ publicKey: z.string(), signature: z.string() });
export type Signature = z.infer<typeof signatureSchema>;

export function encodeKey(key: KeyObject): string {
  return (key.type === "public" ? key : createPublicKey(key))
    .export({ type: "spki", format: "der" })
    .toString("base64");
}

/** Null for anything but an Ed25519 key. */
function decodeKey(base64: string): KeyObject | null {
  const key = orElse(() => createPublicKey({ key: Buffer.from(base64, "base64"), type: "spki", format: "der" }), null);
  return key?.asymmetricKeyType === "ed25519" ? key : null;
}

export function keyIdOf(publicKey: string): string {
  return `sha256:${sha256(Buffer.from(publicKey, "base64"))}`;
}

/** Takes a PEM file's text, or its base64 body alone. */
export function parsePublicKey(text: string, source: string): string {
  const key = decodeKey(text.replace(/-----(BEGIN|END) PUBLIC KEY-----/g, ""));
  if (key) return encodeKey(key);
  throw new InputError(`${source} is not an Ed25519 public key. "onus audit key" prints one.`);
}

export function signMessage(message: string | Uint8Array, privateKey: KeyObject): Signature {
  return {
    publicKey: encodeKey(privateKey),
    signature: sign(null, Buffer.from(message), privateKey).toString("base64"),
  };
}

export function isSigned(message: string | Uint8Array, { publicKey, signature }: Signature): boolean {
  const [key, bytes] = [decodeKey(publicKey), Buffer.from(signature, "base64")];
  // Base64 has several spellings of the same bytes, and an edited file must not pass.
  if (!key || encodeKey(key) !== publicKey || bytes.toString("base64") !== signature) return false;
  return orElse(() => verify(null, Buffer.from(message), key, bytes), false);
}

// Each message says what it is for, so that no signature can stand in for another.
export const closingMessage = (hash: string): string => `onus closing event ${hash}`;
export const exportMessage = (digest: string): string => `onus audit export ${digest}`;
