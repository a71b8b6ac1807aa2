import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { InputError } from "@/server/platform/errors";
import type { Provision } from "@/server/standards/document";
import type { Standard } from "@/server/standards/standard";
import { CONFIG_FILE, type Declaration } from "../config/config";
import { valueAt, versionOf } from "../config/config-file";
import { pinnedSection } from "../config/entries";
import { parseConfig } from "../config/parse-config";
import { replaceItems } from "../config/replace-items";
import { rewriteConfig } from "../edit-project";
import { loadProject } from "../load-project";
import { boundStandard } from "./matrix-of";
import { declaredWithReason } from "./reasons";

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
  /** Without it, a provision that is declared with a reason stays as it is. A withdrawal takes those too. */
  replaceReasons: z.boolean().optional(),
});
export type BulkDeclaration = z.infer<typeof bulkDeclarationSchema>;

export const undoSchema = z.object({
  projectId: z.string(),
  /** Of `onus.json` as the declaration left it. */
  version: z.string(),
  /** Its text before. */
  earlier: z.string(),
});
type Undo = z.infer<typeof undoSchema>;

export interface Declared {
  count: number;
  /** How many were left alone for their reasons. */
  kept: number;
  undo: Undo;
}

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
export async function declareInBulk(given: BulkDeclaration, actor: string): Promise<Declared> {
  const { projectId, version, applicability } = given;
  const reason = given.reason || undefined;
  if (applicability === "NOT_APPLICABLE" && !reason) throw new InputError("Say why they are not applicable.");
  const { result } = await rewriteConfig({ projectId, version, actor }, async ({ source }, stored) => {
    const project = await loadProject(stored, actor);
    const standard = boundStandard(project, given.standardId);
    const asked = chosenIn(standard, given);
    const keeps = applicability !== null && !given.replaceReasons;
    const reasoned = declaredWithReason(keeps ? project.bindings.all : [], standard.id);
    const chosen = new Set([...asked].filter((id) => !reasoned.has(id)));
    if (chosen.size === 0 && asked.size > 0)
      throw new InputError("Each of them is declared with a reason already. Choose to replace those reasons.");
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
    const sections = new Set(given.sections.flatMap((section) => [...standard.subtree(section)]));
    const names = applicability ? namesFor(standard, chosen, sections) : [];
    const added = [
      ...narrowed,
      ...names.map((name) => ({ ...scope, ...name, applicability, ...(reason && { reason }) })),
    ];
    const removed = new Set(replaced.map(({ index }) => index));
    const edited = removed.size + added.length > 0 ? replaceItems(source, LIST, removed, added) : source;
    return {
      source: edited,
      changes: [
        ...replaced.map(({ index, entry }) => ({ path: [LIST, index], before: entry, value: undefined })),
        ...added.map((value) => ({ path: [LIST, -1], before: undefined, value })),
      ],
      result: {
        count: chosen.size,
        kept: asked.size - chosen.size,
        undo: { projectId, version: versionOf(edited), earlier: source },
      },
    };
  });
  return result;
}

/** Puts the earlier text back whole, comments and all, so that what was judged under it counts again. */
export async function undoDeclaration({ projectId, version, earlier }: Undo, actor: string): Promise<void> {
  await rewriteConfig({ projectId, actor }, async (file) => {
    if (file.version !== version) {
      const message = `${CONFIG_FILE} has changed since, so nothing was undone. The audit trail has the earlier declarations.`;
      throw new InputError(message, "CONFLICT");
    }
    // The trail will say that only the declarations changed.
    if (!isDeepStrictEqual({ ...parseConfig(earlier), [LIST]: [] }, { ...file.config, [LIST]: [] }))
      throw new InputError("An undo can put back nothing but declarations.");
    const change = { path: [LIST], before: valueAt(file.source, [LIST]), value: valueAt(earlier, [LIST]) };
    return { source: earlier, changes: [change] };
  });
}
