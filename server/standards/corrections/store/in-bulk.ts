import { groupBy } from "@/server/platform/collections";
import { InputError } from "@/server/platform/errors";
import type { StandardRef } from "../../provision-ref";
import { extractionReport } from "../../store/extraction-report";
import { loadStoredStandard } from "../../store/standards";
import type { Draft } from "../correction";
import { wordsFinder } from "../words-around";
import { makeCorrections } from "./make";

/** Gives their force back to provisions that the extraction set aside. */
export async function takeBack(
  ref: StandardRef,
  { provisions, reason }: { provisions: string[]; reason: string },
  actor: string,
): Promise<void> {
  const stored = await loadStoredStandard(ref);
  const drafts = [...new Set(provisions)].map((provision): Draft => {
    const found = stored.provision(provision);
    if (!found) throw new InputError(`${stored.name} has no provision ${provision}.`, "NOT_FOUND");
    return { action: "restore", section: found.section, provision, reason };
  });
  await makeCorrections(ref, drafts, actor);
}

/** Makes a SHALL of each sentence that has an open lower-case "must", "shall" or "may not". */
export async function acceptLowerCase(ref: StandardRef, reason: string, actor: string): Promise<void> {
  const stored = await loadStoredStandard(ref);
  const wordsAround = wordsFinder(stored);
  const found = (await extractionReport(ref)).acceptable.map((keyword) => ({ keyword, ...wordsAround(keyword) }));
  const sentences = groupBy(found, ({ keyword, text }) => `${keyword.section}\n${text}`);
  const drafts = [...sentences.values()].flatMap(([first, ...others]): Draft[] => {
    if (!first) return [];
    const { keyword: settles, text } = first;
    const also = others.length > 0 && { alsoSettles: others.map(({ keyword }) => keyword) };
    return [{ action: "add", section: settles.section, text, modality: "SHALL", settles, ...also, reason }];
  });
  if (drafts.length === 0) throw new InputError(`${stored.name} has no lower-case keyword left to accept.`, "CONFLICT");
  await makeCorrections(ref, drafts, actor);
}
