import { appendToSite } from "@/server/audit/trail";
import { database, transact } from "@/server/platform/db/client";
import { InputError } from "@/server/platform/errors";
import { licenceSchema, type Consent, type Licence } from "@/server/platform/model/consent";
import type { ModelIdentity } from "@/server/platform/model/records";
import { requiredModelSettings } from "@/server/platform/model/settings";
import type { StandardRef } from "../provision-ref";
import { retirementOf } from "./retired";
import { listedStandards, standardSummary } from "./standards";

/** Where a revision's text may be sent. */
export interface Terms {
  licence: Licence;
  consents: Consent[];
}

/** Reads the terms of one revision or of all, and returns a way to look each up. */
async function readTerms(only?: StandardRef): Promise<(standard: StandardRef) => Terms> {
  const db = await database();
  const where = only && { standardId: only.id, revision: only.revision };
  const [licences, consents] = [await db.licence.findMany({ where }), await db.consent.findMany({ where })];
  return ({ id, revision }) => {
    const isIts = (row: { standardId: string; revision: string }): boolean =>
      row.standardId === id && row.revision === revision;
    return {
      licence: licenceSchema.parse(licences.find(isIts)?.kind ?? "LICENSED"),
      consents: consents
        .filter(isIts)
        .map(({ endpoint, actor, createdAt }) => ({ endpoint, actor, at: createdAt.toISOString() })),
    };
  };
}

/** A name from before a renaming has the terms of the present one, so that one withdrawal covers both. */
async function presentName(standard: StandardRef): Promise<StandardRef> {
  return (await retirementOf(standard))?.renamedTo ?? standard;
}

export async function termsOf(given: StandardRef): Promise<Terms> {
  const standard = await presentName(given);
  return (await readTerms(standard))(standard);
}

export async function listTerms(): Promise<(StandardRef & Terms)[]> {
  const [standards, lookUp] = [await listedStandards(), await readTerms()];
  return standards.map(({ id, revision }) => ({ id, revision, ...lookUp({ id, revision }) }));
}

export async function setLicence(given: StandardRef, licence: Licence, actor: string): Promise<void> {
  const { id, revision } = await presentName(given);
  await standardSummary({ id, revision });
  const before = (await termsOf({ id, revision })).licence;
  if (before === licence) return;
  await transact(async (transaction) => {
    const key = { standardId: id, revision };
    await transaction.licence.upsert({
      where: { standardId_revision: key },
      create: { ...key, kind: licence },
      update: { kind: licence },
    });
    await appendToSite(transaction, actor, { kind: "licence.set", standard: { id, revision }, before, licence });
  });
}

/** `endpoint` is the one that the person was shown, so that consent cannot land on another. */
export async function giveConsent(given: StandardRef, endpoint: string, actor: string): Promise<void> {
  const { id, revision } = await presentName(given);
  await standardSummary({ id, revision });
  const configured = requiredModelSettings().identity.endpoint;
  if (endpoint !== configured) throw new InputError(`The model is at ${configured}, not at ${endpoint}.`, "CONFLICT");
  await transact(async (transaction) => {
    const key = { standardId: id, revision, endpoint };
    await transaction.consent.upsert({
      where: { standardId_revision_endpoint: key },
      create: { ...key, actor },
      update: { actor, createdAt: new Date() },
    });
    await appendToSite(transaction, actor, { kind: "consent.given", standard: { id, revision }, endpoint });
  });
}

export async function withdrawConsent(given: StandardRef, endpoint: string, actor: string): Promise<void> {
  const { id, revision } = await presentName(given);
  await transact(async (transaction) => {
    const { count } = await transaction.consent.deleteMany({ where: { standardId: id, revision, endpoint } });
    if (count === 0) throw new InputError(`${id} ${revision} has no consent for ${endpoint}.`, "NOT_FOUND");
    await appendToSite(transaction, actor, { kind: "consent.withdrawn", standard: { id, revision }, endpoint });
  });
}

export interface Clearance {
  /** The consents that let licensed text go. */
  consents: (Consent & { standard: StandardRef })[];
  lacking: StandardRef[];
}

export async function clearanceFor(model: ModelIdentity, standards: readonly StandardRef[]): Promise<Clearance> {
  const clearance: Clearance = { consents: [], lacking: [] };
  for (const { id, revision } of model.local ? [] : standards) {
    const { licence, consents } = await termsOf({ id, revision });
    if (licence === "PUBLIC") continue;
    const consent = consents.find(({ endpoint }) => endpoint === model.endpoint);
    if (consent) clearance.consents.push({ ...consent, standard: { id, revision } });
    else clearance.lacking.push({ id, revision });
  }
  return clearance;
}
