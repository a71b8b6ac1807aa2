/** A pin is a digest of the words that a label or a section stood for. A pinned label is an instance id. */
export const PIN_LENGTH = 12;
const PINNED = new RegExp(`^(.+?)\\s*@([\\da-f]{${PIN_LENGTH}})$`, "is");

export function splitPin(name: string): { plain: string; pin?: string } {
  const [, plain = name, pin] = PINNED.exec(name) ?? [];
  return { plain, pin: pin?.toLowerCase() };
}

/** A label or a section as people read it. */
export function withoutPin(name: string): string {
  return splitPin(name).plain;
}
