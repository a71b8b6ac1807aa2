import { UNBOUNDED, holds, overlap } from "./languages/arithmetic";
import { ungrouped } from "./languages/expressions";
import type { DeclaredType, Expression, IntegerRange } from "./languages/language";
import type { Constants } from "./source/constants";
import { OTHER_BRANCH } from "./source/guards";
import { refusalAt, type Occurrence } from "./source/occurrences";

/** `range` is where arithmetic on the value is exact. Leaving it declines, so no overflow is ever modelled. */
type Integer = { kind: "integer"; value: bigint; range: IntegerRange };
export type Value =
  Integer | { kind: "plain"; value: string | boolean } | { kind: "list"; length: bigint; fixed: boolean };

export interface Folding {
  constants: Constants;
  /** The write that the expression belongs to. */
  site: Occurrence;
  /** The types that the result is stored in. */
  types: readonly DeclaredType[];
  /** Shared by all the constants that one write leads to, so a cycle or an explosion ends. */
  budget: { names: number };
}

export const MOST_NAMES = 200;
const BITWISE = new Set(["&", "|", "^", "<<", ">>", ">>>", "~"]);
const OVERFLOW = "is given a value that may overflow or wrap";

function within(range: IntegerRange, value: bigint, { site }: Folding): Integer {
  if (!holds(range, value)) throw refusalAt(site, OVERFLOW);
  return { kind: "integer", value, range };
}

function exact(range: IntegerRange, operands: bigint[], result: bigint, folding: Folding): Integer {
  for (const operand of operands) within(range, operand, folding);
  return within(range, result, folding);
}

/** Whether the operator works in a narrower range than its result then lives in. */
function isNarrowed(operator: string, { site }: Folding): boolean {
  return site.file.language.arithmetic.bitwise !== undefined && BITWISE.has(operator);
}

async function foldInteger(expression: Expression, folding: Folding): Promise<Integer> {
  const value = await fold(expression, folding);
  if (value.kind !== "integer") throw refusalAt(folding.site, "is computed from something that is not an integer");
  return value;
}

function literalRange({ site, types }: Folding): IntegerRange {
  const { literals, typing } = site.file.language.arithmetic;
  if (typing !== "inferred" || types.length === 0 || types.some((type) => !type.range)) return literals;
  return types.reduce((range, type) => overlap(range, type.range ?? range), UNBOUNDED);
}

function operatingRange(operator: string, left: IntegerRange, right: IntegerRange, { site }: Folding): IntegerRange {
  const { typing, literals, bitwise } = site.file.language.arithmetic;
  const common = overlap(left, right);
  if (typing !== "promoted") return bitwise && BITWISE.has(operator) ? overlap(common, bitwise) : common;
  return { min: common.min, max: [left.max, right.max].reduce((most, max) => (max > most ? max : most), literals.max) };
}

async function foldUnary(
  { operator, operand }: Extract<Expression, { kind: "unary" }>,
  folding: Folding,
): Promise<Integer> {
  const { value, range } = await foldInteger(operand, folding);
  const results: Record<string, bigint> = { "+": value, "-": -value, "~": ~value };
  const result = results[operator];
  if (result === undefined) throw refusalAt(folding.site, `is computed with \`${operator}\`, which is not folded`);
  const checked = exact(operatingRange(operator, range, range, folding), [value], result, folding);
  return isNarrowed(operator, folding) ? { ...checked, range } : checked;
}

async function foldBinary(expression: Extract<Expression, { kind: "binary" }>, folding: Folding): Promise<Integer> {
  const { operator } = expression;
  const { operators, typing } = folding.site.file.language.arithmetic;
  const left = await foldInteger(expression.left, folding);
  const right = await foldInteger(expression.right, folding);
  const result = operators[operator]?.(left.value, right.value) ?? null;
  if (result === null) throw refusalAt(folding.site, `is computed with \`${operator}\` in a way that is not folded`);

  const shifts = /^(<<|>>)/.test(operator);
  const range = operatingRange(operator, left.range, shifts ? left.range : right.range, folding);
  // A shift drops bits in silence, so its width must be known and its count must be within it.
  const widthUnknown =
    typing === "inferred" && (folding.types.length === 0 || folding.types.some((type) => !type.range));
  if (shifts && (widthUnknown || 1n << right.value > range.max)) throw refusalAt(folding.site, OVERFLOW);
  const checked = exact(range, [left.value, right.value], result, folding);
  return isNarrowed(operator, folding) ? { ...checked, range: left.range } : checked;
}

function convert(value: Integer, type: DeclaredType, { site }: Folding): Integer {
  if (type.range && holds(type.range, value.value)) return { ...value, range: type.range };
  if (type.range) throw refusalAt(site, `is given ${value.value}, which \`${type.name}\` may not hold`);
  if (site.file.language.arithmetic.typing === "promoted")
    throw refusalAt(site, `has the type \`${type.name}\`, whose range is not known`);
  // The compiler vouches for the value, but not for arithmetic on it.
  return { ...value, range: { min: value.value, max: value.value } };
}

/** The value after it has been stored in each of `folding.types`. */
export async function foldStored(expression: Expression, folding: Folding): Promise<Value> {
  const value = await fold(expression, folding);
  if (value.kind === "integer") return folding.types.reduce((stored, type) => convert(stored, type, folding), value);
  if (value.kind === "list" || folding.site.file.language.arithmetic.typing !== "promoted") return value;
  const keeps = typeof value.value === "string" ? /^(String|string_view|char \*)$/ : /^(_Bool|bool|[Bb]oolean)$/;
  const other = folding.types.find((type) => !keeps.test(type.name));
  if (other) throw refusalAt(folding.site, `is converted to \`${other.name}\``);
  return value;
}

async function foldName({ name, qualifier }: Extract<Expression, { kind: "name" }>, folding: Folding): Promise<Value> {
  if (folding.budget.names-- <= 0)
    throw refusalAt(folding.site, `is computed from more than ${MOST_NAMES} constants, or from itself`);
  const definition = await folding.constants.definitionOf(name, qualifier, folding.site);
  if (!definition)
    throw refusalAt(folding.site, `is computed from \`${name}\`, which is not a constant with one definition`);
  const { value: written, type, textual } = definition.use;
  if (textual && (written.kind === "binary" || written.kind === "choice")) {
    throw refusalAt(definition, "is a macro with no parentheses around it, so its value depends on where it stands");
  }
  const value = await foldStored(written, { ...folding, site: definition, types: type ? [type] : [] });
  if (value.kind === "list" && !value.fixed) throw refusalAt(folding.site, `is another name for the list \`${name}\``);
  return value;
}

async function foldList(
  { entries, size, fixed, suspects = [] }: Extract<Expression, { kind: "list" }>,
  folding: Folding,
): Promise<Value> {
  const inner = { ...folding, types: [] };
  for (const suspect of suspects) await fold(suspect, inner);
  const length = size ? (await foldInteger(size, inner)).value : BigInt(entries ?? 0);
  if (entries !== null && BigInt(entries) !== length)
    throw refusalAt(folding.site, `has room for ${length} entries and lists ${entries}`);
  return { kind: "list", length, fixed };
}

async function fold(written: Expression, folding: Folding): Promise<Value> {
  const expression = ungrouped(written);
  switch (expression.kind) {
    case "integer":
      return within(expression.range ?? literalRange(folding), expression.value, folding);
    case "plain":
      return expression;
    case "name":
      return foldName(expression, folding);
    case "unary":
      return foldUnary(expression, folding);
    case "binary":
      return foldBinary(expression, folding);
    case "cast": {
      if (!expression.type.range)
        throw refusalAt(folding.site, `is converted to \`${expression.type.name}\`, whose range is not known`);
      // Inside a cast, Rust gives literals the default type.
      const { literals } = folding.site.file.language.arithmetic;
      const types = [{ name: expression.type.name, range: overlap(literals, expression.type.range) }];
      return convert(await foldInteger(expression.operand, { ...folding, types }), expression.type, folding);
    }
    case "list":
      return foldList(expression, folding);
    case "choice":
      throw refusalAt(folding.site, OTHER_BRANCH);
    case "unreadable":
      throw refusalAt(folding.site, expression.reason);
  }
}
