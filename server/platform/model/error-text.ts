import { orElse } from "../errors";

/** The fields in which servers put an error's words. A gateway passes on the next server's in `raw`. */
const SAYS = /^(message|msg|detail|error|errors|error_?(message|description)|raw)$/i;
const MAX_DEPTH = 8;
const MAX_BODY_CHARACTERS = 100_000;

const parsed = (text: string): unknown => orElse((): unknown => JSON.parse(text), undefined);

function wordsIn(value: unknown, field: string, depth: number): string[] {
  if (depth > MAX_DEPTH) return [];
  if (typeof value === "string") {
    if (!SAYS.test(field)) return [];
    const inner = wordsIn(parsed(value), "", depth + 1);
    return inner.length > 0 ? inner : [value];
  }
  // A validator says where in the request the fault is.
  if (Array.isArray(value))
    return field === "loc" ? [value.join(".")] : value.flatMap((each) => wordsIn(each, field, depth + 1));
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([name, each]) => wordsIn(each, name, depth + 1));
}

/** What a JSON body gives as its error. Empty if it gives none. */
export function statedError(body: string): string {
  return [...new Set(wordsIn(parsed(body), "", 0).filter(Boolean))].join(": ");
}

/** The words of a body of any shape: JSON, a web page or plain text. */
export function errorText(body: string): string {
  const json = parsed(body);
  // Written anew, so that no escape hides a key from being blanked.
  if (json !== undefined) return statedError(body) || JSON.stringify(json);
  const start = body.slice(0, MAX_BODY_CHARACTERS);
  return /^\s*</.test(start) ? start.replace(/<(script|style)\b[^]*?(<\/\1>|$)|<[^<>]*>/gi, " ") : start;
}
