import type { Random } from "./random";

export type Subject = "version" | "count" | "mode";

/**
 * Templates for the body of `probe(flag_x)`, which returns the subject's value or length.
 * Holes: @E an expression, @N a small number, @L list entries, @T a type, @S a statement that may change the subject,
 * @H one that may change the object that holds it.
 */
export interface Dialect {
  extension: "py" | "js" | "c";
  wrap(body: string): string;
  literals: readonly string[];
  operators: readonly string[];
  types?: readonly string[];
  /** Defines BASE. */
  constants: readonly string[];
  bodies: Record<Subject, readonly string[]>;
  spoilers: Record<Subject | "holder", readonly string[]>;
}

export interface Program {
  dialect: Dialect;
  subject: Subject;
  source: string;
  /** Small numbers that the source holds: the values a careless reader would report. */
  decoys: bigint[];
}

function expression(random: Random, dialect: Dialect, depth: number, leaves: readonly string[]): string {
  if (depth === 0 || random.chance(25)) return random.chance(70) ? String(random.below(10)) : random.pick(leaves);
  const operand = (): string => {
    const text = expression(random, dialect, depth - 1, leaves);
    return /^\w+$/.test(text) || (random.chance(30) && !/^[-~]/.test(text)) ? text : `(${text})`;
  };
  if (random.chance(15)) return `${random.pick(["-", "~"])}(${operand()})`;
  if (dialect.types && random.chance(10)) return `(${random.pick(dialect.types)})(${operand()})`;
  const operator = random.pick(dialect.operators);
  // A zero divisor would stop a whole batch of C, and a huge power would stall Python.
  if (/^(\/+|%)$/.test(operator)) return `${operand()} ${operator} ${random.pick(["1", "2", "3", "7", "(-2)"])}`;
  if (/^(<<|>>+|\*\*)$/.test(operator))
    return `((${operand()}) ${operator} ${random.pick([0, 1, 2, 3, 8, 30, 31, 32, 33])})`;
  return `${operand()} ${operator} ${operand()}`;
}

export function generateProgram(random: Random, dialect: Dialect): Program {
  const subject = random.pick<Subject>(["version", "version", "count", "mode"]);
  const decoys: bigint[] = [];
  const small = (least: number): number => {
    const value = least + random.below(5);
    decoys.push(BigInt(value));
    return value;
  };
  const fill = (template: string, leaves: readonly string[]): string =>
    template
      .replace("@S", () => (random.chance(35) ? random.pick(dialect.spoilers[subject]) : ""))
      .replace("@H", () => (random.chance(60) ? random.pick(dialect.spoilers.holder) : ""))
      .replaceAll("@E", () => expression(random, dialect, random.below(4), leaves))
      .replaceAll("@N", () => String(small(1)))
      .replaceAll("@L", () => Array.from({ length: small(1) }, () => random.below(3)).join(", "))
      .replaceAll("@T", () => random.pick(dialect.types ?? []));

  const constant = fill(random.pick(dialect.constants), dialect.literals);
  const body = fill(random.pick(dialect.bodies[subject]), [...dialect.literals, "BASE", "BASE", "BASE"]);
  return { dialect, subject, source: `${constant}\n${dialect.wrap(body)}\n`, decoys };
}
