export const REDACTED = "[redacted]";
/** Local servers take any word as a key, and to blank such a word everywhere would garble the record. */
const MIN_SECRET_LENGTH = 8;

const SECRET_NAME = /TOKEN(?!IZER)|SECRET|PASSW|PASSPHRASE|APIKEY|(^|_)(KEY|PAT)$/i;
/** Not a path, a number or a plain word. */
const SECRET_VALUE = /^(?![/~]|\d+$)(?=.*\d|.{20})/s;
const KEY = "[A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----";
const SECRET_SHAPES = new RegExp(
  [
    // In source code, a key's lines may stand in quotes.
    String.raw`-----BEGIN ${KEY}(?=[^]{0,200}?[A-Za-z\d+/]{40})(?:(?!-----BEGIN )[^]){0,16384}?-----END ${KEY}`,
    String.raw`-----BEGIN ${KEY}(?:[\w\s+/=:,\\]|-(?!-))*(?:-----END ${KEY})?`,
    String.raw`(?<![\w-])(?:sk-(?=[\w-]{0,80}\d)|gh[pousr]_|github_pat_|glpat-|xox[abp]-|npm_(?=[A-Za-z\d]{36})|pypi-(?=Ag))[\w-]{20,}`,
    // These are told by their length, even straight after an escape such as \n.
    String.raw`gh[pousr]_[A-Za-z\d]{36,}|github_pat_\w{82}`,
    String.raw`\bonus_[\da-f]{64}\b`,
    String.raw`\b(?:AKIA|ASIA)[A-Z\d]{16}\b`,
    String.raw`(?<=:\/\/[^\s/:@]{0,64}:)[^\s/@]{1,200}(?=@)`,
    String.raw`(?<=\b[Aa]uthorization: (?:Bearer|Basic) )[\w.~+/=-]{16,}`,
  ].join("|"),
  "g",
);
/** Most text has none of these, and is passed over at once. */
const MAY_HAVE_A_SHAPE =
  /PRIVATE KEY|sk-|gh[pousr]_|github_pat_|glpat-|xox|npm_|onus_|pypi-|A[KS]IA|:\/\/|uthorization: /;

/** Blanks the model's key. An endpoint may echo it in an error, and a file may hold it. */
export function redact(text: string): string {
  const key = process.env.ONUS_MODEL_KEY?.trim() ?? "";
  return key.length < MIN_SECRET_LENGTH ? text : text.replaceAll(key, REDACTED);
}

/** The start and the end of a secret in a text. */
export type Span = [number, number];

/**
 * Finds the model's key, this process's secret variables, and well-known kinds of credential, in order and without
 * overlaps. `encoding` is how the text was made from its bytes.
 */
export function secretFinder(encoding: BufferEncoding = "utf8"): (text: string) => Span[] {
  const key = process.env.ONUS_MODEL_KEY?.trim() ?? "";
  const variables = Object.entries(process.env).flatMap(([name, value = ""]) =>
    SECRET_NAME.test(name) && SECRET_VALUE.test(value) ? value : [],
  );
  const values = [key, ...variables]
    .filter(({ length }) => length >= MIN_SECRET_LENGTH)
    .map((value) => Buffer.from(value).toString(encoding));
  return (text) => {
    const found: Span[] = [];
    for (const value of values)
      for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length))
        found.push([at, at + value.length]);
    if (MAY_HAVE_A_SHAPE.test(text))
      for (const { index, 0: secret } of text.matchAll(SECRET_SHAPES)) found.push([index, index + secret.length]);
    const spans: Span[] = [];
    for (const span of found.sort(([a], [b]) => a - b)) {
      const last = spans.at(-1);
      if (last && span[0] < last[1]) last[1] = Math.max(last[1], span[1]);
      else spans.push(span);
    }
    return spans;
  };
}

export function replaceSpans(text: string, spans: readonly Span[], replace: (secret: string) => string): string {
  const pieces = spans.map(
    ([start, end], at) => text.slice(spans[at - 1]?.[1], start) + replace(text.slice(start, end)),
  );
  return pieces.join("") + text.slice(spans.at(-1)?.[1]);
}

/** For text that will be stored or handed on: blanks what `secretFinder` finds. */
export function secretRedactor(): (text: string) => string {
  const find = secretFinder();
  return (text) => replaceSpans(text, find(text), () => REDACTED);
}
