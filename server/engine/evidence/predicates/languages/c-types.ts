import type { SgNode } from "@ast-grep/napi";
import { signed, unsigned } from "./arithmetic";
import { integer, unreadable } from "./expressions";
import type { DeclaredType, Expression, IntegerRange } from "./language";
import { isKind } from "./nodes";

/** `long` is taken at 32 bits, and plain `char` and enums at 7, because some platform gives no more. */
const NAMED_TYPES: [RegExp, IntegerRange][] = [
  [/^(_Bool|bool)$/, unsigned(1)],
  [/^(char|enum .*)$/, unsigned(7)],
  [/^signed char$/, signed(8)],
  [/^(unsigned char|u_char|BYTE)$/, unsigned(8)],
  [/^(signed )?short( int)?$/, signed(16)],
  [/^(unsigned short( int)?|u_short|WORD)$/, unsigned(16)],
  [/^(signed|(signed )?(int|long|long int)|ssize_t|ptrdiff_t)$/, signed(32)],
  [/^(unsigned( int| long| long int)?|u_int|size_t|DWORD)$/, unsigned(32)],
  [/^(signed )?long long( int)?$/, signed(64)],
  [/^unsigned long long( int)?$/, unsigned(64)],
];

export function typeNamed(written: string): DeclaredType {
  const name = written
    .replace(/\bconst\b|\bstd::/g, "")
    .replace(/\s+/g, " ")
    .trim();
  const [, sign, bits] = /^(u_?|)int(8|16|32|64)_t$/.exec(name) ?? /^(?:__)?(u|s)(8|16|32|64)$/.exec(name) ?? [];
  if (bits) return { name, range: sign?.startsWith("u") ? unsigned(Number(bits)) : signed(Number(bits)) };
  return { name, range: NAMED_TYPES.find(([pattern]) => pattern.test(name))?.[1] ?? null };
}

export function bitField(type: DeclaredType, width: string): DeclaredType {
  const name = `${type.name} : ${width}`;
  if (!type.range || !/^[1-9]\d?$/.test(width)) return { name, range: null };
  // Whether a plain `int` field has a sign is up to the compiler.
  const isUnsigned = type.range.min === 0n && !/^(char|enum)/.test(type.name);
  const range = unsigned(Number(width) - (isUnsigned ? 0 : 1));
  return { name, range: range.max < type.range.max ? range : { min: 0n, max: type.range.max } };
}

/** `auto` is known only where a plain literal makes it an `int`. */
export function typeOf(declaration: SgNode, value?: SgNode | null): DeclaredType {
  const type = declaration.field("type");
  const isInt = isKind(type, "placeholder_type_specifier") && /^\d{1,9}$/.test(value?.text() ?? "");
  return typeNamed(isInt ? "int" : (type?.text() ?? ""));
}

/** The grammar takes a sign as part of a number. */
export function numberLiteral(node: SgNode): Expression {
  const [, sign, digits = "", suffix = ""] = /^([-+]?)(.+?)([ul]*)$/i.exec(node.text()) ?? [];
  const literal = integer(digits);
  if (literal.kind !== "integer") return literal;
  const kinds = /u/i.test(suffix) ? [unsigned] : digits.startsWith("0") ? [signed, unsigned] : [signed];
  const range = (/ll/i.test(suffix) ? [64] : [32, 64])
    .flatMap((bits) => kinds.map((kind) => kind(bits)))
    .find(({ max }) => literal.value <= max);
  if (!range) return unreadable("is given a number that no integer type holds");
  return sign ? { kind: "unary", operator: sign, operand: { ...literal, range } } : { ...literal, range };
}
