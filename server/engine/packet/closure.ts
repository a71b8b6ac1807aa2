import { groupBy } from "@/server/platform/collections";
import type { ClosureLimits } from "@/server/projects/config/config";
import type { Provision } from "@/server/standards/document";
import { excerptOf, refTo } from "@/server/standards/provision-ref";
import type { Standard } from "@/server/standards/standard";
import type { Addition, Context, Gap } from "./packet";

export interface Closure {
  additions: Addition[];
  context: Context[];
  gaps: Gap[];
}

interface ClosureInput {
  standard: Standard;
  /** Instance ids. */
  cited: ReadonlySet<string>;
  /** Cited provisions that bring nothing with them. */
  inert?: ReadonlySet<string>;
  limits: ClosureLimits;
}

function closeOverGroups({ standard, cited, limits }: ClosureInput, sources: Provision[]): Closure {
  const memberships = standard.document.provisions
    .filter(({ modality }) => modality !== null)
    .flatMap((provision) => provision.groups.map(({ id }) => ({ id, provision })));
  const unvisited = groupBy(memberships, ({ id }) => id);
  const closure: Closure = { additions: [], context: [], gaps: [] };

  for (const source of sources) {
    const from = refTo(standard, source);
    for (const { id, relation, description } of source.groups) {
      const members = unvisited.get(id) ?? [];
      unvisited.delete(id);
      const missing = members.filter(({ provision }) => !cited.has(provision.instanceId));
      if (missing.length > 0 && members.length > limits.max_group) {
        // A section's one table is also its list, and that is one gap.
        const isSame = ({ from: other, beyond }: Gap): boolean => other === from && beyond?.size === members.length;
        if (closure.gaps.some(isSame)) continue;
        closure.gaps.push({
          cause: "GROUP_TOO_LARGE",
          reason: `${source.label} is one of ${members.length} in ${description}, over the limit of ${limits.max_group}`,
          nextStep: `Name section ${source.section} whole, or raise closure.max_group to ${members.length} in onus.json.`,
          from,
          beyond: { description, size: members.length, limit: limits.max_group },
        });
        continue;
      }
      for (const { provision } of missing) {
        const added = excerptOf(standard, provision);
        closure.additions.push({ provision: added, relation, from, through: description, ambiguous: false });
      }
    }
  }
  return closure;
}

function closeOverReferences({ standard, cited }: ClosureInput, sources: Provision[]): Closure {
  const closure: Closure = { additions: [], context: [], gaps: [] };
  for (const source of sources) {
    const from = refTo(standard, source);
    for (const reference of source.references) {
      const targets = reference.kind === "provision" ? standard.named(reference.label) : [];
      const normative = targets.filter(({ modality }) => modality !== null);
      if (reference.kind === "provision" && targets.length === 0) {
        closure.gaps.push({
          cause: "DANGLING_REFERENCE",
          reason: `${source.label} refers to ${reference.label}, which ${standard.name} does not have`,
          nextStep: `Bind a revision of the standard in which ${reference.label} exists or is not referred to.`,
          from,
          beyond: { description: reference.label, size: 0, limit: null },
        });
      } else if (normative.length === 0) {
        closure.context.push({ from, words: reference.words });
      }
      for (const target of normative.filter(({ instanceId }) => !cited.has(instanceId))) {
        closure.additions.push({
          provision: excerptOf(standard, target),
          relation: "EXPLICIT_REFERENCE",
          from,
          through: `the words "${reference.words}"`,
          ambiguous: targets.length > 1,
        });
      }
    }
  }
  return closure;
}

/** One step from each cited provision, over the relations that the document records. */
export function closeOver(input: ClosureInput): Closure {
  const { standard, cited, inert, limits } = input;
  // Document order, so that the order of citation changes nothing.
  const sources = standard.document.provisions.filter(
    ({ instanceId }) => cited.has(instanceId) && !inert?.has(instanceId),
  );
  const groups = closeOverGroups(input, sources);
  const references = closeOverReferences(input, sources);
  const routes = groupBy([...groups.additions, ...references.additions], ({ provision }) => provision.instanceId);
  const additions = standard.document.provisions.flatMap(({ instanceId }) => routes.get(instanceId)?.slice(0, 1) ?? []);
  const gaps = [...groups.gaps, ...references.gaps];
  if (additions.length <= limits.max_added) return { additions, context: references.context, gaps };

  // All or nothing: to keep the first few would pass an arbitrary part off as the picture.
  gaps.push({
    cause: "TOO_MANY_ADDITIONS",
    reason: `the document's structure would add ${additions.length} provisions, over the limit of ${limits.max_added}`,
    nextStep: `Name fewer provisions or whole sections, or raise closure.max_added to ${additions.length} in onus.json.`,
    from: additions[0]?.from,
    beyond: { description: "related provisions", size: additions.length, limit: limits.max_added },
  });
  return { additions: [], context: references.context, gaps };
}
