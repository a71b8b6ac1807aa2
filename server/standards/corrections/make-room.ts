import type { Section } from "@/server/standards/document";
import { Standard, labelKey } from "@/server/standards/standard";
import type { Correction } from "./correction";

export function withMarksRenamed(section: Section, renamed: ReadonlyMap<string, string>): Section {
  const passages = section.passages.map((passage) => ({
    ...passage,
    marks: passage.marks.map((mark) => ({ ...mark, instanceId: renamed.get(mark.instanceId) ?? mark.instanceId })),
  }));
  return { ...section, passages };
}

/**
 * A reviewer's addition took the next free label, and a later edition, which knows of no corrections, may give out
 * the same one. The addition had it first, so the extracted provision steps aside to "Requirement 4-2a".
 */
export function withRoomFor(corrections: readonly Correction[], stored: Standard): Standard {
  const taken = new Set(corrections.flatMap((each) => (each.action === "add" ? [labelKey(each.label)] : [])));
  const renamed = new Map<string, string>();
  const provisions = stored.document.provisions.map((provision) => {
    if (provision.labelEdition === undefined || !taken.has(labelKey(provision.label))) return provision;
    const label = `${provision.label}a`;
    const instanceId = label + provision.instanceId.slice(provision.label.length);
    renamed.set(provision.instanceId, instanceId);
    return { ...provision, label, instanceId, formerIds: [provision.instanceId, ...(provision.formerIds ?? [])] };
  });
  if (renamed.size === 0) return stored;
  const sections = stored.document.sections.map((section) => withMarksRenamed(section, renamed));
  return new Standard(stored.id, stored.revision, { ...stored.document, sections, provisions });
}
