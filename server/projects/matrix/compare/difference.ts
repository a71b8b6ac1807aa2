import { strengthSchema } from "@/server/engine/verdict/judgement";
import type { Cell, Difference, Row } from "./comparison";

/** A run calls "not demonstrated" what a matrix calls "undeclared". */
function inMatrixTerms(cell: Cell): Cell {
  return cell.isUnresolved && cell.standing === "NOT_DEMONSTRATED" ? { ...cell, standing: "UNDECLARED" } : cell;
}

/** Only a satisfied provision is better: a violation that has merely lost its test has not been mended. */
function differenceOf(a: Cell, b: Cell): Difference {
  if ([a, b].some(({ standing }) => standing === "STALE" || standing === "NOT_JUDGED")) return "UNJUDGED";
  if (a.standing === b.standing) {
    if (!a.strength || !b.strength || a.strength === b.strength)
      return a.entry && b.entry && a.entry !== b.entry ? "OTHER" : "SAME";
    const strongestFirst = strengthSchema.options;
    return strongestFirst.indexOf(b.strength) < strongestFirst.indexOf(a.strength) ? "BETTER" : "WORSE";
  }
  if (b.standing === "VIOLATED") return "WORSE";
  if (a.standing === "NOT_APPLICABLE" || b.standing === "NOT_APPLICABLE") return "OTHER";
  if (a.standing === "SATISFIED") return "WORSE";
  return b.standing === "SATISFIED" ? "BETTER" : "OTHER";
}

/** Statuses on different words are neither better nor worse. */
export function rowOf(a: Cell | null, b: Cell | null, reworded: boolean = false): Row {
  return {
    a,
    b,
    reworded,
    difference: !a || !b ? "ONE_SIDED" : reworded ? "OTHER" : differenceOf(inMatrixTerms(a), inMatrixTerms(b)),
  };
}
