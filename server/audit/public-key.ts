import { encodeKey, keyIdOf } from "./proof/signature";
import { publicKeyPem, signingKey } from "./proof/signing-key";

export function installationKey(): { keyId: string; pem: string } {
  return { keyId: keyIdOf(encodeKey(signingKey())), pem: publicKeyPem() };
}
