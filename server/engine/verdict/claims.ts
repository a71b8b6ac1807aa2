import type { Provision } from "@/server/standards/document";
import { sentencesOf } from "@/server/standards/extract/sentences";
import { findMentions, namesStandard } from "@/server/standards/mentions";
import type { Standard } from "@/server/standards/standard";
import type { ConstraintSet, Decision } from "../packet/packet";
import { passOrFail } from "../pass-or-fail";
import type { Judgement } from "./judgement";

export const NOT_ESTABLISHED = "(compliance not established)";

const COMPLIANCE =
  /(?<![\w/.])(?:compl(?:y|ies|ied|ying|iant|iance)|conform(?:s|ed|ing|ant|ance|ity)?)\b(?![/(_]|\.\w)/gi;
/** These claim compliance only in a sentence about the standard. */
const MEETING =
  /\b(?:me(?:ets?|eting|t)|satisf(?:y|ies|ied|ying)|fulfil+(?:s|ed|ing)?|adher(?:es?|ed|ing)|follow(?:s|ed)?|obey(?:s|ed)?|honou?r(?:s|ed)?|respect(?:s|ed)?|match(?:es|ed)?|implement(?:s|ed)?|enforce[sd]?|pass(?:es)?|align(?:s|ed)?|in (?:line|accordance)|consistent|according|per|as\b[^,;]{0,60}?\b(?:required?|requires|specifie[sd]|mandate[sd]|demand(?:s|ed))|no(?: longer| more)? violat\w+|(?:does|do)(?: not|n['’]t) violate|(?:fixe[sd]|resolve[sd]) [^,;]{0,30}?violations?)\b|[✅✓✔]/giu;
const THE_STANDARD =
  /\b(?:standards?(?! (?:library|input|output|error))|specifications?|spec|rfc ?\d*|provisions?|requirements?|constraints?|rules?|C\d+)\b/i;
const DENIED =
  /(?:(?:\bnot(?! only)|n['’]t|\bcannot|\bnever|\bno longer|\bfail(?:s|ed)? to|\bunable to|\bwhether)\s+(?:(?!and\b|but\b|so\b|now\b)\w+\s+){0,3}|\bnon-?)$/i;
/** A verdict speaks of its constraints, and never of a whole document. */
const SWEEPING =
  /\b(?:(?:entire|whole|full|complete|rest of the) (?:standard|spec\w*|rfc|document)|(?:all|every)(?: \w+){0,4} (?:of|in) (?:the )?(?:standard|spec\w*|rfc)|(?:all|every) other|fully|completely|full compliance|100 ?%)/i;

/** What a run established. Null for a run that judged no compliance. */
export interface Established {
  standard: Standard;
  set: ConstraintSet;
  decisions: readonly Decision[];
  judgement: Judgement;
  regressions: number;
}

function isClaim(sentence: string, standard: Standard | undefined): boolean {
  const asserts = (words: RegExp): boolean =>
    [...sentence.matchAll(words)].some(({ index }) => !DENIED.test(sentence.slice(Math.max(0, index - 60), index)));
  if (sentence.endsWith("?")) return false;
  if (asserts(COMPLIANCE)) return true;
  if (!asserts(MEETING)) return false;
  if (THE_STANDARD.test(sentence) || /\bsection \d|§/i.test(sentence)) return true;
  return standard !== undefined && (findMentions(sentence, standard).length > 0 || sentence.includes(standard.id));
}

function isSupported(sentence: string, { standard, set, decisions, judgement, regressions }: Established): boolean {
  const met = judgement.findings.filter(({ status }) => status === "SATISFIED");
  const satisfied = new Set(met.map(({ provision }) => provision.instanceId));
  const waived = new Set(
    decisions.flatMap(({ applicability, provision }) =>
      applicability === "NOT_APPLICABLE" ? provision.instanceId : [],
    ),
  );
  const allMet = (provisions: readonly Provision[]): boolean => {
    const required = provisions.filter(({ modality, instanceId }) => modality === "SHALL" && !waived.has(instanceId));
    return required.length > 0 && required.every(({ instanceId }) => satisfied.has(instanceId));
  };
  const named = [
    ...findMentions(sentence, standard).map((mention) => {
      if (mention.kind === "document") return false;
      if (mention.kind === "section") return set.coverage.complete && allMet(standard.within(mention.section));
      const records = standard.named(mention.label);
      return records.length > 0 && records.every(({ instanceId }) => satisfied.has(instanceId));
    }),
    ...(sentence.match(/\bC\d+\b/g) ?? []).map((id) => met.some(({ constraintId }) => constraintId === id)),
  ];
  if (named.includes(false)) return false;
  // "Rule 2-1 of the standard" is one provision. "Rule 2-1, and so the standard" is more.
  const rest = sentence.replace(/\b(?:of|in|from) (?:the )?\S+/gi, "");
  const widely = /\b(?:standard|specification|spec|all|every)\b/i.test(rest) || namesStandard(rest, standard) !== null;
  if (named.length > 0 && !widely) return true;
  if (passOrFail(judgement.verdict, regressions) !== "PASSED") return false;
  return (
    !SWEEPING.test(named.length > 0 ? sentence.replace(/fully|completely/gi, "") : sentence) ||
    allMet(standard.document.provisions)
  );
}

function markLine(line: string, established: Established | null): string {
  return sentencesOf(line).reduceRight((marked, { start, end }) => {
    const sentence = line.slice(start, end);
    const words = sentence.replace(/[*`]|\b_|_\b/g, "");
    if (!isClaim(words, established?.standard) || (established && isSupported(words, established))) return marked;
    const at = start + sentence.replace(/[.!:;]{1,3}$/, "").length;
    return `${marked.slice(0, at)} ${NOT_ESTABLISHED}${marked.slice(at)}`;
  }, line);
}

/** Marks, where it stands, each claim of compliance that the verdict does not support. It removes nothing. */
export function markClaims(prose: string, established: Established | null): string {
  // A sentence that is wrapped over lines is one claim.
  return prose
    .split(/(\r?\n(?![ \t]*\p{Ll}))/u)
    .map((piece) => markLine(piece, established))
    .join("");
}
