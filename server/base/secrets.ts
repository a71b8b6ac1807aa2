const REDACTED = "[redacted]";
/** Local servers take any word as a key, and to blank such a word everywhere would garble the record. */
const MIN_SECRET_LENGTH = 8;

const SECRET_NAME = /TOKEN(?!IZER)|SECRET|PASSW|PASSPHRASE|APIKEY|(^|_)(KEY|PAT)$/i;
/** Not a path, a number or a plain word. */
const SECRET_VALUE = /^(?![/~]|\d+$)(?=.*\d|.{20})/s;
const SECRET_SHAPES = new RegExp(
  [
    String.raw`-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----(?:[\w\s+/=:,\\]|-(?!-))*(?:-----END [A-Z ]{0,30}PRIVATE KEY-----)?`,
    String.raw`(?<![\w-])(?:sk-(?=[\w-]{0,80}\d)|gh[pousr]_|github_pat_|glpat-|xox[abp]-|npm_(?=[A-Za-z\d]{36})|pypi-(?=Ag))[\w-]{20,}`,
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

/** For text that will be stored: blanks the model's key, this process's secret variables, and well-known kinds of credential. */
export function secretRedactor(): (text: string) => string {
  const key = process.env.ONUS_MODEL_KEY?.trim() ?? "";
  const variables = Object.entries(process.env).flatMap(([name, value = ""]) =>
    SECRET_NAME.test(name) && SECRET_VALUE.test(value) ? value : [],
  );
  const values = [key, ...variables]
    .filter(({ length }) => length >= MIN_SECRET_LENGTH)
    .sort((a, b) => b.length - a.length);
  return (text) => {
    const known = values.reduce((rest, value) => rest.replaceAll(value, REDACTED), text);
    return MAY_HAVE_A_SHAPE.test(known) ? known.replace(SECRET_SHAPES, REDACTED) : known;
  };
}
