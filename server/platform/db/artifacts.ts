import { sha256 } from "../digest";
import { database, type Transaction } from "./client";

export async function saveArtifact(transaction: Transaction, content: Uint8Array): Promise<void> {
  const [digest, savedAt] = [sha256(content), new Date()];
  await transaction.artifact.upsert({
    where: { digest },
    create: { digest, content: new Uint8Array(content), savedAt },
    update: { savedAt },
    select: { digest: true },
  });
}

/** The trail holds only the digest, so the content is checked against it. */
export async function loadArtifact(digest: string): Promise<Buffer> {
  const { content } = await (await database()).artifact.findUniqueOrThrow({ where: { digest } });
  if (sha256(content) !== digest) throw new Error(`The stored diff ${digest} does not match its digest.`);
  return Buffer.from(content);
}
