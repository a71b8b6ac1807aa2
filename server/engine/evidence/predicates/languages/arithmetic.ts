import type { Arithmetic, IntegerRange } from "./language";

export function signed(bits: number): IntegerRange {
  return { min: -(2n ** BigInt(bits - 1)), max: 2n ** BigInt(bits - 1) - 1n };
}

export function unsigned(bits: number): IntegerRange {
  return { min: 0n, max: 2n ** BigInt(bits) - 1n };
}

const WIDEST = 256;
/** Stands for integers of any size, and keeps `9 ** 9 ** 9` from being worked out. */
export const UNBOUNDED: IntegerRange = signed(WIDEST);

export function holds(range: IntegerRange, value: bigint): boolean {
  return value >= range.min && value <= range.max;
}

export function overlap(one: IntegerRange, other: IntegerRange): IntegerRange {
  return { min: one.min > other.min ? one.min : other.min, max: one.max < other.max ? one.max : other.max };
}

function isSmallCount(count: bigint): boolean {
  return count >= 0n && count < WIDEST;
}

export function power(base: bigint, exponent: bigint): bigint | null {
  return isSmallCount(exponent) ? base ** exponent : null;
}

/** Division truncates. Null means that there is no value, or that compilers differ. */
export const COMMON_OPERATORS: Arithmetic["operators"] = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => (right === 0n ? null : left / right),
  "%": (left, right) => (right === 0n ? null : left % right),
  "&": (left, right) => left & right,
  "|": (left, right) => left | right,
  "^": (left, right) => left ^ right,
  "<<": (left, right) => (left >= 0n && isSmallCount(right) ? left << right : null),
  ">>": (left, right) => (left >= 0n && isSmallCount(right) ? left >> right : null),
};
