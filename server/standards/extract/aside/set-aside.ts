import type { Provision } from "@/server/standards/document";
import { usedKeywords } from "../keywords";
import type { Part } from "../outline";
import type { Row, Unit } from "../units";
import { informativeUnits } from "./informative";
import { isRemark } from "./remarks";
import { type Matter, REASONS, bodyOf, matterOf } from "./titles";
import { reasonInWording } from "./wording";

/** A statement, or the words around a keyword that is in none. */
export interface Candidate {
  part: Part;
  unit: Unit;
  text: string;
  isLabelled: boolean;
  isShall: boolean;
}

/** A paragraph is read once for each of its statements, so a vast one is judged by its start. */
const MOST_CHARACTERS = 3000;
const HISTORY_COLUMNS = [
  /\bdate\b/i,
  /\b(?:version|revision|rev|release|edition|CR)\b/i,
  /change|subject|editor|author/i,
];

function reasonInColumns({ header, isList }: Row, { section }: Part): string | null {
  if (isList) return null;
  const has = (column: RegExp): boolean => header.some((name) => name.length < 30 && column.test(name));
  if (HISTORY_COLUMNS.every(has) && !has(/requirement|\bid\b/i)) return REASONS.history;
  const traces =
    /^requirements? trac(?:ing|eability)$/i.test(section.title) && header.some((name) => /^satisfied by$/i.test(name));
  return traces ? "traces another document's requirements" : null;
}

/** Says why words require nothing. In doubt they stay, since a dropped SHALL could make a verdict compliant. */
export class Asides {
  private readonly informative: Map<Unit, string>;
  private readonly matter: Map<Part, Matter>;
  private readonly front: Set<Part>;

  constructor(parts: readonly Part[]) {
    this.informative = informativeUnits(parts);
    const body = bodyOf(parts);
    this.matter = matterOf(parts, body);
    this.front = new Set(parts.slice(0, body.first));
  }

  reasonFor({ part, unit, isLabelled, isShall, ...candidate }: Candidate): string | null {
    const { row, passage } = unit;
    const inRow = row && (row.aside ?? reasonInColumns(row, part));
    if (inRow) return inRow;

    const [text, around] = [candidate.text.slice(0, MOST_CHARACTERS), passage.text.slice(0, MOST_CHARACTERS)];
    const keywords = usedKeywords(text);
    // Whoever gave a requirement a label meant it, wherever it stands.
    if (isLabelled && keywords.length > 0) return null;
    const place = this.informative.get(unit);
    if (place && !row?.isList) return `${place} is marked informative`;

    const isDeliberate = row?.isList || (keywords.some(({ upperCase }) => upperCase) && /\p{Ll}/u.test(text));
    const isCasual = !isLabelled && !isShall && !isDeliberate;
    const matter = row?.isList ? undefined : this.matter.get(part);
    const isInFront = this.front.has(part) || (matter?.reason === REASONS.legal && !part.numbered);
    const worded = reasonInWording({ text, around, isCasual, isInFront });
    if (worded && !(worded === REASONS.legal && isDeliberate)) return worded;
    if (!isLabelled && !isDeliberate && isRemark(candidate.text, isShall)) return "a remark or an example";
    const isLogged = matter?.reason === REASONS.history && passage.kind !== "paragraph";
    return matter && (isCasual || (matter.isWhole && (!isDeliberate || isLogged))) ? matter.reason : null;
  }
}

/** It keeps its label, so that the label never comes to mean other words. */
export function setAside(provision: Provision, reason: string): Provision {
  const { modality, negated, groups } = provision;
  if (modality === null) return provision;
  return { ...provision, modality: null, negated: false, groups: [], setAside: { reason, modality, negated, groups } };
}

export function takenBack({ setAside: former, ...provision }: Provision): Provision {
  return former
    ? { ...provision, modality: former.modality, negated: former.negated, groups: former.groups }
    : provision;
}
