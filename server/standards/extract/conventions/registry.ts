import type { Mention } from "@/server/standards/document";
import type { Edition } from "@/server/standards/edition";
import type { Piece, Statement } from "@/server/standards/extract/statement";
import type { Unit } from "@/server/standards/extract/units";
import { addTo } from "@/server/standards/text";
import { autosar } from "./autosar";
import type { Convention, Marked } from "./convention";
import { ogc } from "./ogc";
import { openFastTrace } from "./open-fast-trace";
import { wordedIds } from "./worded-ids";

/** Where two mark the same words, the earlier one holds. */
const CONVENTIONS: Convention[] = [autosar, ogc, openFastTrace, wordedIds];

/** Words of one unit that a convention has made part of a statement. */
export interface Claim {
  piece: Piece;
  statement: Statement;
}

export function claimsOf(units: Unit[], edition: Edition): Map<Unit, Claim[]> {
  const claims = new Map<Unit, Claim[]>();
  for (const convention of CONVENTIONS) {
    const { marked, asides = [] } = convention(units);
    const free = marked.filter(
      ({ title, text, pieces: [first] }) => (title || text) && first && !claims.has(first.unit),
    );
    if (!edition.since(3, free.length > 0, false)) continue;
    const labels = new Set(free.map(({ label }) => label));
    for (const each of free) {
      const statement = statementOf(each, labels);
      for (const piece of each.pieces) addTo(claims, piece.unit, { piece, statement });
    }
    for (const [unit, reason] of asides) if (unit.row && !claims.has(unit)) unit.row.aside = reason;
  }
  return claims;
}

function statementOf(marked: Marked, labels: Set<string>): Statement {
  const { label, role = null, aliases, title, cites = [], pieces } = marked;
  const text = [title?.replace(/[.:]$/, ""), marked.text].filter(Boolean).join(": ");
  const references = [...new Set(cites)].map((words): Mention =>
    labels.has(words) ? { kind: "provision", label: words, words } : { kind: "document", words },
  );
  return { label, role, aliases, text, head: marked.text || text, operative: text, references, pieces, table: null };
}
