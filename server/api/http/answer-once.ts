import { createCipheriv, createDecipheriv, createHash, createHmac, randomBytes } from "node:crypto";
import { z } from "zod";
import type { Caller } from "@/server/accounts/caller";
import { InputError } from "@/server/platform/errors";
import { answerOrClaim, holdReceipt } from "./receipts";
import { remakeRequest } from "./remake-request";

const KEY = /^[\x21-\x7e]{16,255}$/;
const [NONCE_BYTES, TAG_BYTES] = [12, 16];

const answerSchema = z.object({ request: z.string(), status: z.int(), body: z.string() });
type Answer = z.infer<typeof answerSchema>;

/** The key is never stored, and neither result gives it away. */
function derive(key: string, purpose: "id" | "cipher", { actor, role, credential }: Caller): Buffer {
  // A person who has signed in again is the same caller. Each of their tokens is another.
  const token = credential?.kind === "token" ? credential.id : null;
  return createHmac("sha256", key)
    .update(JSON.stringify([purpose, actor, role, token]))
    .digest();
}

/** An answer may hold a new token, and the digest of a request would let a password be guessed. */
function encrypt(answer: Answer, secret: Buffer): Buffer {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv("aes-256-gcm", secret, nonce);
  return Buffer.concat([nonce, cipher.update(JSON.stringify(answer)), cipher.final(), cipher.getAuthTag()]);
}

function decrypt(stored: Uint8Array, secret: Buffer): Answer {
  const cipher = createDecipheriv("aes-256-gcm", secret, stored.subarray(0, NONCE_BYTES));
  cipher.setAuthTag(stored.subarray(-TAG_BYTES));
  const text = Buffer.concat([cipher.update(stored.subarray(NONCE_BYTES, -TAG_BYTES)), cipher.final()]).toString();
  return answerSchema.parse(JSON.parse(text));
}

/** Empty where the body broke off. */
async function digestOfRequest(url: string, body: Request["body"] | undefined): Promise<string> {
  const { pathname, search } = new URL(url);
  const hash = createHash("sha256").update(`${pathname}${search}\n`);
  try {
    await body?.pipeTo(new WritableStream({ write: (chunk) => void hash.update(chunk) }));
    return hash.digest("hex");
  } catch {
    return "";
  }
}

/**
 * A POST that comes again from one caller with one `Idempotency-Key` gets the first one's answer, and `handle` is not
 * called. A refusal is not kept.
 */
export async function answerOnce(
  request: Request,
  caller: Caller | null,
  handle: (request: Request) => Promise<Response>,
): Promise<Response> {
  const key = request.headers.get("idempotency-key");
  if (key === null || !caller || request.method !== "POST") return handle(request);
  if (!KEY.test(key))
    throw new InputError("An Idempotency-Key has 16 to 255 ASCII characters and no space. A random UUID will do.");
  const [id, secret] = [derive(key, "id", caller).toString("hex"), derive(key, "cipher", caller)];

  const stored = await answerOrClaim(id, request.signal);
  if (stored) {
    const first = decrypt(stored, secret);
    if (first.request !== (await digestOfRequest(request.url, request.body)))
      throw new InputError("This Idempotency-Key has been used for another request.", "CONFLICT");
    const headers = { "content-type": "application/json", "idempotent-replayed": "true" };
    return new Response(first.body, { status: first.status, headers });
  }

  return holdReceipt(id, async (keep) => {
    const [body, copy] = request.body?.tee() ?? [];
    const digest = digestOfRequest(request.url, copy);
    const response = await handle(remakeRequest(request, { body }));
    if (!response.ok || !response.headers.get("content-type")?.startsWith("application/json")) return response;
    const answer = { request: await digest, status: response.status, body: await response.text() };
    keep(encrypt(answer, secret));
    return new Response(answer.body, response);
  });
}
