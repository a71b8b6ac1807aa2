import { z } from "zod";
import { localActor } from "@/server/audit/trail";
import { InputError } from "@/server/platform/errors";
import { licenceSchema, type Licence } from "@/server/platform/model/consent";
import { requiredModelSettings } from "@/server/platform/model/settings";
import type { StandardRef } from "@/server/standards/provision-ref";
import { giveConsent, setLicence, termsOf, withdrawConsent } from "@/server/standards/store/consent";
import { standardSummary } from "@/server/standards/store/standards";
import { print, type OutputOptions } from "./output";

const optionsSchema = z.object({
  json: z.boolean().optional(),
  revision: z.string(),
  withdraw: z.boolean().optional(),
});

export function licenceNamed(kind: string): Licence {
  const licence = licenceSchema.safeParse(kind.trim().toUpperCase().replace("LICENCED", "LICENSED")).data;
  if (!licence) throw new InputError(`A standard is "public" or "licensed", not "${kind}".`);
  return licence;
}

async function printTerms(options: OutputOptions, standard: StandardRef): Promise<void> {
  const terms = await termsOf(standard);
  const endpoints = terms.consents.map(({ endpoint }) => ` and to ${endpoint}`).join("");
  const reach = terms.licence === "PUBLIC" ? "any model" : `a model on this machine${endpoints || " only"}`;
  const name = `${standard.id} ${standard.revision}`;
  print(
    options,
    { ...standard, ...terms },
    () => `${name} is ${terms.licence.toLowerCase()}. Its text may go to ${reach}.`,
  );
}

export async function licenceCommand(id: string, kind: string, given: unknown): Promise<void> {
  const options = optionsSchema.parse(given);
  const standard = { id, revision: options.revision };
  await setLicence(standard, licenceNamed(kind), localActor());
  await printTerms(options, standard);
}

export async function consentCommand(id: string, given: unknown): Promise<void> {
  const options = optionsSchema.parse(given);
  const standard = { id, revision: options.revision };
  await standardSummary(standard);
  if (!options.withdraw) await giveConsent(standard, requiredModelSettings().identity.endpoint, localActor());
  else
    for (const { endpoint } of (await termsOf(standard)).consents)
      await withdrawConsent(standard, endpoint, localActor());
  await printTerms(options, standard);
}
