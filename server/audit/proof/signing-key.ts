import { createPrivateKey, createPublicKey, generateKeyPairSync, randomUUID, type KeyObject } from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { InputError, orElse } from "@/server/platform/errors";
import { signingKeyFile } from "@/server/platform/folders";
import { encodeKey, keyIdOf } from "./signature";

function createKeyFile(path: string): void {
  const draft = `${path}.${randomUUID()}`;
  const { privateKey } = generateKeyPairSync("ed25519");
  writeFileSync(draft, privateKey.export({ type: "pkcs8", format: "pem" }), { mode: 0o600, flush: true });
  try {
    // A link fails if another process was first, where a rename would replace its key.
    linkSync(draft, path);
  } catch (error) {
    if (!existsSync(path)) throw error;
  } finally {
    rmSync(draft);
  }
}

/** The installation's key, made on first use. It lies beside the database and not in it. */
export function signingKey(): KeyObject {
  const path = signingKeyFile();
  if (!existsSync(path)) {
    if (!existsSync(dirname(path)))
      throw new InputError(`ONUS_SIGNING_KEY names ${path}, whose folder does not exist.`);
    createKeyFile(path);
  }
  const key = orElse(() => createPrivateKey(readFileSync(path)), null);
  if (key?.asymmetricKeyType === "ed25519") return key;
  throw new InputError(`${path} is not an Ed25519 private key. Restore it, or remove it to have a new one made.`);
}

export function publicKeyPem(): string {
  return createPublicKey(signingKey()).export({ type: "spki", format: "pem" }).toString();
}

export function installationKey(): { keyId: string; pem: string } {
  return { keyId: keyIdOf(encodeKey(signingKey())), pem: publicKeyPem() };
}
