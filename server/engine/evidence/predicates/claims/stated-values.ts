import { NUMBER_WORDS } from "@/server/standards/extract/particulars";
import type { Scalar } from "./claim";

const SMALL = NUMBER_WORDS.slice(0, 20);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const LARGEST_EXPONENT = 128;

function readNumberWords(text: string): bigint | null {
  if (SMALL.includes(text)) return BigInt(SMALL.indexOf(text));
  const [, multiple, scale] = /^(\w+) (hundred|thousand)$/.exec(text) ?? [];
  if (multiple)
    return SMALL.indexOf(multiple) > 0 ? BigInt(SMALL.indexOf(multiple) * (scale === "hundred" ? 100 : 1000)) : null;
  const [, tens = "", units] = /^(\w+)(?:[- ](\w+))?$/.exec(text) ?? [];
  const last = units === undefined ? 0 : SMALL.indexOf(units);
  if (!TENS.includes(tens) || (units !== undefined && (last < 1 || last > 9))) return null;
  return BigInt(20 + 10 * TENS.indexOf(tens) + last);
}

/** A leading zero is refused: "010" may be binary, octal or decimal. */
export function readInteger(words: string): bigint | null {
  const text = words.toLowerCase().replace(/^`(.*)`$/, "$1");
  if (/^(0x[\da-f]+|0b[01]+|-?(0|[1-9]\d*))$/.test(text)) return BigInt(text);
  if (/^-?[1-9]\d{0,2}(,\d{3})+$/.test(text)) return BigInt(text.replaceAll(",", ""));

  const [, exponent, less = "0"] = /^2(?:\^|\*\*)(\d+)(?: ?- ?(1))?$/.exec(text) ?? [];
  if (exponent) return Number(exponent) <= LARGEST_EXPONENT ? 2n ** BigInt(exponent) - BigInt(less) : null;

  const [, first, repeated] = /^([^()]+) \(([^()]+)\)$/.exec(text) ?? [];
  if (first && repeated) return readInteger(first) === readInteger(repeated) ? readInteger(first) : null;
  return readNumberWords(text);
}

export function readScalar(text: string): Scalar | null {
  const truth = /^(`?)(true|false)\1$/i.exec(text)?.[2];
  if (truth) return truth.toLowerCase() === "true";
  return /^(`?)"([^"\\]*)"\1$/.exec(text)?.[2] ?? readInteger(text);
}

/** "1, 2 or 4". "And" joins alternatives only after "one of". */
export function readAlternatives(text: string, conjunction: "or" | "(?:or|and)"): Scalar[] | null {
  // "100,200" may be one number or two.
  if (/\d,\d/.test(text)) return null;
  const values = text.split(new RegExp(`,? ${conjunction} |, `, "i")).map(readScalar);
  return values.length > 1 && values.every((value) => value !== null) ? values : null;
}
