import { APICallError } from "ai";
import { whyUnreachable } from "../http";
import { REDACTED, secretRedactor } from "../secrets";
import { errorText, statedError } from "./error-text";
import type { ModelSettings } from "./settings";

const MAX_DETAIL_CHARACTERS = 500;
const MAX_SEARCHED_CHARACTERS = 2000;
/** A shorter value in the address is no key. */
const SHORTEST_KEY = 8;

const CONTEXT_IS_FULL = new RegExp(
  [
    "context[_ ](length|size|window|limit|overflow|exceeded)",
    "(prompt|input|conversation) (is )?too (long|large)",
    "too many (input |total text )?(tokens|bytes)",
    "max(imum)?[_ ](allowed )?(prompt|context|input|model|sequence|seq|number of tokens)",
    "(prompt|input) (token count|tokens|length)\\b.{0,40} exceed",
    "prompt exceeds",
    "exceeded model token limit",
    "reduce the length of the messages",
    "range of input length",
    "`inputs` tokens \\+",
  ].join("|"),
  "i",
);

/** Refusals that another form of the same request gets past. The first that fits counts. */
const MENDABLE = [
  ["CONTEXT_FULL", CONTEXT_IS_FULL],
  ["LIMIT_MISNAMED", /use \W?max_completion_tokens/i],
  ["REASONING_REFUSED", /\breasoning_content\b|[.'"`]reasoning['"`:]|thinking\W? block/i],
] as const;

/** The endpoint gave no reply. The message is a clause, and holds no key. */
export class ModelError extends Error {
  constructor(
    readonly kind: "TRANSIENT" | "TIMEOUT" | "REFUSED" | (typeof MENDABLE)[number][0],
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

/** Another's words, to follow a clause. An error page may repeat the address, whose query can hold a key. */
function quoted(text: string, { query }: ModelSettings): string {
  const keys = Object.values(query).filter(({ length }) => length >= SHORTEST_KEY);
  const blanked = keys
    .flatMap((key) => [key, encodeURIComponent(key)])
    .reduce((rest, key) => rest.replaceAll(key, REDACTED), secretRedactor()(text));
  const line = blanked
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .slice(0, MAX_DETAIL_CHARACTERS)
    .toWellFormed();
  return line && ` (${line})`;
}

function refusalOf(error: APICallError, status: number, settings: ModelSettings): ModelError {
  const { endpoint } = settings.identity;
  const body = error.responseBody ?? "";
  const said = errorText(body);
  const detail = quoted(said, settings);
  // Some gateways send an error with a 200. Any other words in such a body are the model's own.
  const stated = status < 300 ? statedError(body) : `${said.slice(0, MAX_SEARCHED_CHARACTERS / 2)} ${body}`;
  const searched = status === 429 ? "" : stated.slice(0, MAX_SEARCHED_CHARACTERS);
  const kind = status === 413 ? "CONTEXT_FULL" : MENDABLE.find(([, wording]) => wording.test(searched))?.[0];
  if (kind === "CONTEXT_FULL") return new ModelError(kind, `the model's context is full${detail}`);
  if (status < 300) return new ModelError("TRANSIENT", `${endpoint} sent a malformed reply${detail}`);
  const answered = `${endpoint} answered ${status}${detail}`;
  // Groq answers 400 when its model garbles a call, which the next try seldom repeats.
  return status === 408 || status === 429 || status >= 500 || body.includes('"tool_use_failed"')
    ? new ModelError("TRANSIENT", answered, retryAfterOf(error))
    : new ModelError(kind ?? "REFUSED", answered + hintFor(status));
}

export function failureOf(error: unknown, settings: ModelSettings): ModelError {
  const { endpoint } = settings.identity;
  const isCall = APICallError.isInstance(error);
  if (isCall && error.statusCode !== undefined) return refusalOf(error, error.statusCode, settings);
  if (!isCall && !(error instanceof TypeError && error.cause))
    return new ModelError("TRANSIENT", `${endpoint} sent a malformed reply`);
  const why = quoted(whyUnreachable(new URL(endpoint), error), settings);
  return new ModelError("TRANSIENT", `${endpoint} could not be reached${why}`);
}
