import { usedKeywords } from "../keywords";
import { ITSELF } from "./wording";

/** Openings under which a lower-case "may" or "should" grants and advises nothing. */
const OPENING =
  /^(?:for (?:example|instance)|as an example|e\.g\.|in (?:the )?future|future (?:versions|revisions|editions|releases))[ ,]/i;
const TURN_OF_PHRASE = new RegExp(
  [
    String.raw`\bit should be (?:noted|mentioned|emphasi[sz]ed|pointed out|stressed|clear)\b|\bshould have been\b`,
    String.raw`\b(?:readers?|users of ${ITSELF}) (?:should|may)\b|^${ITSELF} may\b`,
    String.raw`\bmay (?:also |well |still |therefore )?(?:or may not|not be able|seem|happen|arise|lead to|result in|refer to an?|depend|prove)\b`,
    String.raw`\bmay (?:also |not |still |therefore )?be (?:necessary|useful|helpful|possible|desirable|difficult|tempting|beneficial|of interest|surprising|the case|unable|vulnerable|dependent)\b`,
    String.raw`\bthere may be (?:some|cases|situations|times|circumstances)\b`,
  ].join("|"),
  "gi",
);
/** Reads as a prohibition or a demand, and cannot be one. */
const NO_DEMAND =
  /\bmay not (?:always |necessarily )?(?:correspond|apply to|know|realize|realise|be (?:aware|obvious|accurate|optimal|optimi[sz]ed|sufficient|true))\b|\bmay not (?:always|necessarily)\b|\bit must be (?:noted|stressed|emphasi[sz]ed|pointed out)\b|^(?:\d )?there is no requirement (?:in [\w ]{1,30})?that [^,;.]{0,80}\bshall\b/gi;

/** Whether unlabelled words use each of their lower-case keywords only to describe, as in "this may be useful". */
export function isRemark(text: string, isShall: boolean): boolean {
  if (!isShall && OPENING.test(text)) return true;
  const rest = (isShall ? text : text.replace(TURN_OF_PHRASE, "")).replace(NO_DEMAND, "");
  return rest !== text && usedKeywords(rest).length === 0;
}
