const INTEGER = /^(-?)(0[xX]_?(?=[\da-fA-F])|0[bB]_?(?=[01])|0[oO]_?|0(?=_?\d)|)(.*)$/;
const RADIXES: Record<string, number> = { "0x": 16, "0b": 2, "0o": 8, "0": 8, "": 10 };
const BIGINT_PREFIXES: Record<number, string> = { 16: "0x", 2: "0b", 8: "0o", 10: "" };
const SUFFIX = /^(_?[iu](\d+|size)|[uUlLzZ]*|n)$/;

export interface WrittenInteger {
  /** Without its sign. */
  value: bigint;
  isNegative: boolean;
  rewrite(value: bigint): string;
}

export function readInteger(text: string, followsMinus: boolean): WrittenInteger | null {
  const [, sign = "", prefix = "", rest = ""] = INTEGER.exec(text) ?? [];
  const radix = RADIXES[prefix.toLowerCase().replace("_", "")] ?? 10;
  const digit = radix === 16 ? "[\\da-fA-F]" : `[0-${radix - 1}]`;
  const written = new RegExp(`^${digit}([_']*${digit})*`).exec(rest)?.[0] ?? "";
  const suffix = rest.slice(written.length);
  if (written === "" || written.length > 2000 || !SUFFIX.test(suffix)) return null;
  const digits = written.replace(/[_']/g, "");
  return {
    value: BigInt(`${BIGINT_PREFIXES[radix]}${digits}`),
    isNegative: followsMinus || sign === "-",
    rewrite(value: bigint): string {
      const altered = value.toString(radix).padStart(radix === 10 ? 0 : digits.length, "0");
      return sign + prefix + (/[a-f]/.test(digits) ? altered : altered.toUpperCase()) + suffix;
    },
  };
}

function isPowerOfTwo(value: bigint): boolean {
  return (value & (value - 1n)) === 0n;
}

/**
 * One more, or less where one more could overflow. No two of a file's integers get the same value, since two equal
 * cases of a switch do not compile.
 */
export function integerAlterer(integers: readonly WrittenInteger[]): (integer: WrittenInteger) => string {
  const inFile = new Set(integers.filter(({ isNegative }) => !isNegative).map(({ value }) => value));
  const isLargest = (value: bigint): boolean => value >= 127n && isPowerOfTwo(value + 1n);
  const lowered = new Map<bigint, bigint>();
  for (const largest of [...inFile].filter(isLargest)) {
    let free = largest - 1n;
    while (inFile.has(free - 1n) && !isLargest(free - 1n)) free--;
    lowered.set(largest, free);
  }
  return ({ value, isNegative, rewrite }) => {
    if (!isNegative) return rewrite(lowered.get(value) ?? value + 1n);
    return rewrite(isLargest(value - 1n) ? value - 1n : value + 1n);
  };
}

/** The first digit changes. Null for a number so large or small that it could leave its type's range. */
export function alterFraction(text: string): string | null {
  if (/[xX]|[eE][-+]?\d\d/.test(text)) return null;
  return text.replace(/\d/, (digit) => (digit === "9" ? "8" : String(Number(digit) + 1)));
}

export function flipBoolean(text: string): string | null {
  return { true: "false", false: "true", True: "False", False: "True", TRUE: "FALSE", FALSE: "TRUE" }[text] ?? null;
}

/** The opening of a literal, be it a raw string of C++ or any other, and the rest. */
const QUOTED = /^(\w*"[^\s"()\\]{0,16}\((?<=R"[^(]*\()|\w*#*(?:"""|'''|["'`]))([^]*)$/;

/** Escapes, placeholders and the syntax of regular expressions are one token each, so that they stay valid. */
const TOKEN =
  /\\(?:x[\da-fA-F]+|[uN]\{[^}]{0,99}\}|u\w{4}|U\w{8}|\d+|[^])|%(?:\(\w*\))?[-+#\d.*$[\]]*[a-zA-Z]*|\$?\{[^{}]*\}|\(\?[^:()>]*|\[[^[\]]*\]|[^]/g;

const SUCCESSORS: Record<string, string> = { z: "a", Z: "A", "9": "0" };

/** In order of preference. Each keeps the length of the string, in the source and in memory. */
const STRING_CHANGES: readonly [RegExp, (token: string) => string][] = [
  [/^[a-zA-Z\d]$/, (token) => SUCCESSORS[token] ?? String.fromCharCode(token.charCodeAt(0) + 1)],
  [/^\\x[\da-fA-F]+$/, (token) => token.slice(0, -1) + (parseInt(token.slice(-1), 16) ^ 1).toString(16)],
  [/^\\[nrt]$/, (token) => ({ "\\n": "\\r", "\\r": "\\t" })[token] ?? "\\n"],
  [/^[-,./:;=@_]$/, (token) => "-,./:;=@_-".charAt("-,./:;=@_".indexOf(token) + 1)],
];

/** Takes and gives the literal with its quotes. Null where no character can safely change. */
export function alterString(text: string): string | null {
  const [, opening = "", rest = ""] = QUOTED.exec(text) ?? [];
  const closing = opening.endsWith("(") ? rest.lastIndexOf(")") : rest.search(/["'`]#*\w*$/);
  const tokens = [...rest.slice(0, Math.max(closing, 0)).matchAll(TOKEN)];
  for (const [pattern, change] of STRING_CHANGES) {
    const token = tokens.find(([found]) => pattern.test(found));
    if (token)
      return opening + rest.slice(0, token.index) + change(token[0]) + rest.slice(token.index + token[0].length);
  }
  return null;
}
