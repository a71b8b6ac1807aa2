import { z } from "zod";
import { localActor } from "@/server/audit/trail";
import { readUserFile } from "@/server/platform/read-file";
import { plural } from "@/server/platform/words";
import { MAX_STANDARD_BYTES } from "@/server/standards/limits";
import { setLicence } from "@/server/standards/store/consent";
import { addStandard, listStandards, loadStandard, type StandardSummary } from "@/server/standards/store/standards";
import { licenceNamed } from "./consent";
import { download, isUrl } from "./download";
import { inform, print } from "./output";

const listOptions = z.object({ json: z.boolean().optional() });
const revisionOptions = listOptions.extend({ revision: z.string() });
const addOptions = revisionOptions.extend({
  id: z.string(),
  licence: z.string().optional(),
  textColumn: z.string().optional(),
  idColumn: z.string().optional(),
});

function describe({ id, revision, provisions, counts }: StandardSummary): string {
  return `${id} ${revision}: ${plural(provisions, "provision")} (${counts.SHALL} SHALL, ${counts.SHOULD} SHOULD, ${counts.MAY} MAY)`;
}

export async function addCommand(file: string, given: unknown): Promise<void> {
  const options = addOptions.parse(given);
  const licence = options.licence === undefined ? null : licenceNamed(options.licence);
  const source = isUrl(file)
    ? await download(file, MAX_STANDARD_BYTES)
    : { fileName: file, bytes: await readUserFile(file, "The standard", MAX_STANDARD_BYTES) };
  const columns = { text: options.textColumn, id: options.idColumn };
  const added = await addStandard({ ...options, ...source, columns, actor: localActor() });
  if (licence) await setLicence(added, licence, localActor());
  for (const warning of added.warnings) inform(`warning: ${warning}`);
  print(options, added, () => `${added.created ? "Added" : "Already stored:"} ${describe(added)}`);
}

export async function listCommand(given: unknown): Promise<void> {
  const standards = await listStandards();
  print(listOptions.parse(given), standards, () => standards.map(describe).join("\n") || "No standard has been added.");
}

export async function provisionsCommand(id: string, given: unknown): Promise<void> {
  const options = revisionOptions.parse(given);
  const { document } = await loadStandard({ id, revision: options.revision });
  const provisions = document.provisions.map((provision) => ({ ...provision, context: provision.context ?? "" }));
  print(options, provisions, () =>
    provisions
      .map(
        ({ label, modality, text, context }) =>
          `${label} (${modality ?? "informative"}): ${text}${context && `\n  Context: ${context}`}`,
      )
      .join("\n"),
  );
}
