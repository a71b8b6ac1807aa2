import { looseKeywordsIn } from "@/server/standards/document";
import type { Standard } from "@/server/standards/standard";
import { keywordKey, keywordRefs, presentKeys, settledKeywords, type KeywordRef, type Overlay } from "./correction";

export interface OpenKeywords {
  strayKeywords: KeywordRef[];
  lowerCaseKeywords: KeywordRef[];
  keywordsAside: (KeywordRef & { reason: string })[];
}

/** Those of a stored revision's keywords that the corrections leave unsettled. */
export function openKeywords({ document }: Standard, { applied }: Overlay): OpenKeywords {
  const all = looseKeywordsIn(document);
  const keys = presentKeys(all);
  const settled = new Set(applied.flatMap(settledKeywords).map((each) => keys.get(keywordKey(each))));
  // Where a provision was set aside wrongly, so may the keywords around it have been.
  const reopened = new Set(applied.flatMap((each) => (each.action === "restore" ? each.section : [])));
  const open: OpenKeywords = { strayKeywords: [], lowerCaseKeywords: [], keywordsAside: [] };
  keywordRefs(all).forEach((ref, at) => {
    if (settled.has(keywordKey(ref))) return;
    const { reason, isStray = at < document.strayKeywords.length } = { ...all[at] };
    if (reason !== undefined && !reopened.has(ref.section)) open.keywordsAside.push({ ...ref, reason });
    else open[isStray ? "strayKeywords" : "lowerCaseKeywords"].push(ref);
  });
  return open;
}
