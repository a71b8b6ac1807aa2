/** Local servers take any word as a key, and to blank such a word everywhere would garble the record. */
const MIN_SECRET_LENGTH = 8;

/** Blanks the model's key. An endpoint may echo it in an error, and a file may hold it. */
export function redact(text: string): string {
  const key = process.env.ONUS_MODEL_KEY?.trim() ?? "";
  return key.length < MIN_SECRET_LENGTH ? text : text.replaceAll(key, "[redacted]");
}
