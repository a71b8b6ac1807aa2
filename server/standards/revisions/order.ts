import type { StandardRef } from "../provision-ref";

const { compare } = new Intl.Collator("en", { numeric: true });
const DRAFT = /[-\s._]*(?<![a-z])(?:draft|alpha|beta|pre|rc|wd|csd)(?![a-z]).*$/i;

/** 1.9 before 1.10, and 2.0-rc1 before 2.0. */
function compareRevisions(a: string, b: string): number {
  const release = (revision: string): string => revision.replace(DRAFT, "").replace(/^(v|rev\.?)\s*(?=\d)/i, "");
  return compare(release(a), release(b)) || Number(DRAFT.test(b)) - Number(DRAFT.test(a)) || compare(a, b);
}

/** By id, and then oldest first as far as the revisions' names tell. */
export function compareStandards(a: StandardRef, b: StandardRef): number {
  return compare(a.id, b.id) || compareRevisions(a.revision, b.revision);
}
