import { APICallError } from "ai";
import { messageOf } from "../errors";
import { redact } from "../secrets";
import type { ModelSettings } from "./settings";

const MAX_DETAIL_CHARACTERS = 300;
const CONTEXT_IS_FULL =
  /context[_ ](?:length|size|window|limit)|(?:prompt|input) is too long|too many (?:input )?tokens|maximum (?:prompt|context|number of tokens)/i;

/** The endpoint gave no reply. The message is a clause, and holds no key. */
export class ModelError extends Error {
  constructor(
    readonly kind: "TRANSIENT" | "TIMEOUT" | "CONTEXT_FULL" | "REFUSED",
    message: string,
    readonly retryAfterMs: number | null = null,
  ) {
    super(message);
  }
}

function retryAfterOf({ responseHeaders }: APICallError): number | null {
  const header = responseHeaders?.["retry-after"];
  if (!header) return null;
  const wait = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(wait) ? null : Math.max(0, wait);
}

function hintFor(status: number): string {
  if (status === 401 || status === 403) return "; check ONUS_MODEL_KEY";
  if (status === 404) return "; check ONUS_MODEL and ONUS_MODEL_URL";
  return status < 400 ? "; redirects are not followed, so set ONUS_MODEL_URL to the final address" : "";
}

export function failureOf(error: unknown, { identity: { endpoint } }: ModelSettings): ModelError {
  const detail = redact(messageOf(error)).replace(/\s+/g, " ").slice(0, MAX_DETAIL_CHARACTERS);
  const malformed = new ModelError("TRANSIENT", `${endpoint} sent a malformed reply`);
  if (!APICallError.isInstance(error)) {
    const unreachable = error instanceof TypeError && error.cause;
    return unreachable ? new ModelError("TRANSIENT", `${endpoint} could not be reached (${detail})`) : malformed;
  }
  const status = error.statusCode;
  if (status === undefined) return new ModelError("TRANSIENT", `${endpoint} could not be reached (${detail})`);
  if (status < 300) return malformed;
  if (status === 413 || (status !== 429 && CONTEXT_IS_FULL.test(`${detail} ${error.responseBody?.slice(0, 2000)}`)))
    return new ModelError("CONTEXT_FULL", "the model's context is full");
  const answered = `${endpoint} answered ${status}${detail ? ` (${detail})` : ""}`;
  return status === 408 || status === 429 || status >= 500
    ? new ModelError("TRANSIENT", answered, retryAfterOf(error))
    : new ModelError("REFUSED", answered + hintFor(status));
}
