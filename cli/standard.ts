import { z } from "zod";
import { localActor } from "@/server/audit/trail";
import { InputError } from "@/server/platform/errors";
import { plural } from "@/server/platform/words";
import { gatherFrom, realDisk } from "@/server/standards/bundle/from-disk";
import { MAX_STANDARD_BYTES } from "@/server/standards/limits";
import { setLicence } from "@/server/standards/store/consent";
import { relistStandard } from "@/server/standards/store/retired";
import { addStandard, listedStandards, loadStandard, type StandardSummary } from "@/server/standards/store/standards";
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

export async function addCommand(paths: string[], given: unknown): Promise<void> {
  const options = addOptions.parse(given);
  const licence = options.licence === undefined ? null : licenceNamed(options.licence);
  const address = paths.find(isUrl);
  if (address && paths.length > 1)
    throw new InputError("Give one URL alone. For a standard of several files, download them and add their folder.");
  const source = await (address ? download(address, MAX_STANDARD_BYTES) : gatherFrom(realDisk("The standard"), paths));
  const columns = { text: options.textColumn, id: options.idColumn };
  const added = await addStandard({ ...options, ...source, columns, actor: localActor() });
  await relistStandard(added, localActor());
  if (licence) await setLicence(added, licence, localActor());
  for (const warning of added.warnings) inform(`warning: ${warning}`);
  if (added.strayKeywords > 0)
    inform(
      `warning: ${plural(added.strayKeywords, "keyword")} in no provision may be missed requirements. Settle them in the extraction report.`,
    );
  print(options, added, () => `${added.created ? "Added" : "Already stored:"} ${describe(added)}`);
}

export async function listCommand(given: unknown): Promise<void> {
  const standards = await listedStandards();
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
