import { openKeywords, type Correction, type KeywordRef } from "../corrections/correction";
import { correctionId } from "../corrections/identity";
import { wordsAround } from "../corrections/words-around";
import type { LooseKeyword, Modality } from "../document";
import { strongest, usedKeywords } from "../extract/keywords";
import { withRestrictions } from "../extract/restrictions";
import type { StandardRef } from "../provision-ref";
import { squeeze } from "../text";
import { loadStandard, loadStoredStandard } from "./standards";

/** What is left for a reviewer to settle, and what has been. */
export interface ExtractionReport {
  strays: KeywordRef[];
  lowerCase: KeywordRef[];
  /** Newest first. `misfit` says why one has no effect. */
  corrections: { id: string; correction: Correction; misfit: string | null }[];
}

export async function extractionReport(ref: StandardRef): Promise<ExtractionReport> {
  const [{ document }, standard] = [await loadStoredStandard(ref), await loadStandard(ref)];
  const { applied, misfits } = standard.overlay;
  return {
    strays: openKeywords(document.strayKeywords, standard.overlay),
    lowerCase: openKeywords(document.lowerCaseKeywords ?? [], standard.overlay),
    corrections: [...applied.map((correction) => ({ correction, cause: null })), ...misfits]
      .map(({ correction, cause }) => ({ id: correctionId(correction), correction, misfit: cause }))
      .reverse(),
  };
}

/** A first draft of the provision that a keyword may be. */
export async function suggestProvision(
  ref: StandardRef,
  keyword: LooseKeyword,
): Promise<{ text: string; modality: Modality }> {
  const text = wordsAround(await loadStoredStandard(ref), keyword);
  const own = withRestrictions(usedKeywords(text), text).filter(({ word }) => squeeze(word) === keyword.keyword);
  return { text, modality: strongest(own) ?? usedKeywords(keyword.keyword)[0]?.modality ?? "SHALL" };
}
