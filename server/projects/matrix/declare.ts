import { z } from "zod";
import { InputError } from "@/server/platform/errors";
import type { Provision } from "@/server/standards/document";
import type { Standard } from "@/server/standards/standard";
import type { Declaration } from "../config/config";
import { pinnedSection } from "../config/entries";
import { replaceItems } from "../config/replace-items";
import { rewriteConfig } from "../edit-project";
import { loadProject } from "../load-project";
import { boundStandard } from "./matrix-of";

const LIST = "normative_applicability";

export const bulkDeclarationSchema = z.object({
  projectId: z.string(),
  standardId: z.string(),
  version: z.string(),
  /** Each with its subsections. */
  sections: z.array(z.string()),
  /** Instance ids. */
  provisions: z.array(z.string()),
  /** Null withdraws what is declared. */
  applicability: z.enum(["APPLICABLE", "NOT_APPLICABLE"]).nullable(),
  reason: z.string().trim().max(2000, "is too long").optional(),
});
export type BulkDeclaration = z.infer<typeof bulkDeclarationSchema>;

function normativeIn(standard: Standard, section: string): Provision[] {
  return standard.within(section).filter(({ modality }) => modality !== null);
}

/** The fewest names for exactly `ids`, of which a section may be one only if it is among `sections`. */
function namesFor(
  standard: Standard,
  ids: Iterable<string>,
  sections: ReadonlySet<string>,
): Pick<Declaration, "section" | "provision">[] {
  const left = new Set(ids);
  const whole = standard.document.sections.flatMap(({ number }) => {
    const members = sections.has(number) ? normativeIn(standard, number) : [];
    if (members.length === 0 || !members.every(({ instanceId }) => left.has(instanceId))) return [];
    for (const { instanceId } of members) left.delete(instanceId);
    return [{ section: pinnedSection(standard, number) }];
  });
  const single = standard.document.provisions.filter(({ instanceId }) => left.has(instanceId));
  return [...whole, ...single.map(({ instanceId }) => ({ provision: instanceId }))];
}

function chosenIn(standard: Standard, { sections, provisions }: BulkDeclaration): Set<string> {
  const unknown =
    sections.find((section) => normativeIn(standard, section).length === 0) ??
    provisions.find((id) => !standard.provision(id)?.modality);
  if (unknown !== undefined) throw new InputError(`"${unknown}" names nothing normative in ${standard.name}.`);
  const within = sections.flatMap((section) => normativeIn(standard, section));
  return new Set([...provisions, ...within.map(({ instanceId }) => instanceId)]);
}

/**
 * One audited edit of `onus.json`. It takes the place of what was declared before, since two declarations that
 * disagree leave a provision unresolved: a section's is narrowed to the provisions that were not chosen.
 */
export async function declareInBulk(given: BulkDeclaration, actor: string): Promise<void> {
  const { projectId, version, applicability } = given;
  const reason = given.reason || undefined;
  if (applicability === "NOT_APPLICABLE" && !reason) throw new InputError("Say why they are not applicable.");
  await rewriteConfig({ projectId, version, actor }, async ({ source }, stored) => {
    const project = await loadProject(stored, actor);
    const standard = boundStandard(project, given.standardId);
    const chosen = chosenIn(standard, given);
    const replaced = project.bindings.all
      .filter((binding) => binding.kind === "declaration")
      .filter(({ provisions }) =>
        provisions.some((ref) => ref.standard.id === standard.id && chosen.has(ref.instanceId)),
      );
    const scope = { standard: standard.id };
    const narrowed = replaced.flatMap(({ entry: { section, ...entry }, provisions }) => {
      const rest = provisions.map(({ instanceId }) => instanceId).filter((id) => !chosen.has(id));
      return section === undefined
        ? []
        : namesFor(standard, rest, standard.subtree(section)).map((name) => ({ ...scope, ...name, ...entry }));
    });
    const names = applicability ? namesFor(standard, chosen, new Set(given.sections)) : [];
    const added = [
      ...narrowed,
      ...names.map((name) => ({ ...scope, ...name, applicability, ...(reason && { reason }) })),
    ];
    return {
      source: replaceItems(source, LIST, new Set(replaced.map(({ index }) => index)), added),
      changes: [
        ...replaced.map(({ index, entry }) => ({ path: [LIST, index], before: entry, value: undefined })),
        ...added.map((value) => ({ path: [LIST, -1], before: undefined, value })),
      ],
    };
  });
}
