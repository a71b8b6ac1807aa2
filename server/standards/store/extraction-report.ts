import { groupBy } from "@/server/platform/collections";
import type { Correction, KeywordRef } from "../corrections/correction";
import { correctionId } from "../corrections/identity";
import { openKeywords, type OpenKeywords } from "../corrections/open-keywords";
import { wordsFinder } from "../corrections/words-around";
import type { Modality, Provision } from "../document";
import { isBinding } from "../extract/keywords";
import type { StandardRef } from "../provision-ref";
import type { Standard } from "../standard";
import { loadStandard, loadStoredStandard } from "./standards";

/** What was set aside for one reason, and has not been taken back. */
export interface AsideGroup {
  reason: string;
  provisions: (Pick<Provision, "label" | "instanceId" | "section" | "text"> & { modality: Modality })[];
  keywords: KeywordRef[];
}

/** What is left for a reviewer to settle, and what has been. */
export interface ExtractionReport {
  strays: KeywordRef[];
  lowerCase: KeywordRef[];
  /** Those of both lists that one action accepts: a lower-case "must", "shall" or "may not" outside code. */
  acceptable: KeywordRef[];
  setAside: AsideGroup[];
  /** Newest first. `misfit` says why one has no effect. */
  corrections: { id: string; correction: Correction; misfit: string | null }[];
}

function asideGroups({ document }: Standard, open: OpenKeywords["keywordsAside"]): AsideGroup[] {
  const provisions = groupBy(
    document.provisions.flatMap(({ label, instanceId, section, text, setAside }) =>
      setAside ? [{ label, instanceId, section, text, modality: setAside.modality, reason: setAside.reason }] : [],
    ),
    ({ reason }) => reason,
  );
  const keywords = groupBy(open, ({ reason }) => reason);
  return [...new Set([...provisions.keys(), ...keywords.keys()])].map((reason) => ({
    reason,
    provisions: provisions.get(reason) ?? [],
    keywords: (keywords.get(reason) ?? []).map(({ section, keyword, context, occurrence }) => ({
      section,
      keyword,
      context,
      occurrence,
    })),
  }));
}

export async function extractionReport(ref: StandardRef): Promise<ExtractionReport> {
  const [stored, standard] = [await loadStoredStandard(ref), await loadStandard(ref)];
  const { applied, misfits } = standard.overlay;
  const { strayKeywords: strays, lowerCaseKeywords: lowerCase, keywordsAside } = openKeywords(stored, standard.overlay);
  const wordsAround = wordsFinder(stored);
  return {
    strays,
    lowerCase,
    acceptable: [...strays, ...lowerCase].filter((keyword) => {
      const { placed } = wordsAround(keyword);
      return placed && !placed.upperCase && isBinding(placed) && placed.passage.kind !== "code";
    }),
    setAside: asideGroups(standard, keywordsAside),
    corrections: [...applied.map((correction) => ({ correction, cause: null })), ...misfits]
      .map(({ correction, cause }) => ({ id: correctionId(correction), correction, misfit: cause }))
      .reverse(),
  };
}

/** A first draft of the provision that a keyword may be. */
export async function suggestProvision(
  ref: StandardRef,
  keyword: KeywordRef,
): Promise<{ text: string; modality: Modality }> {
  const { text, modality } = wordsFinder(await loadStoredStandard(ref))(keyword);
  return { text, modality };
}
