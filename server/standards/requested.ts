import { escapeRegExp } from "@/server/platform/escape-regexp";
import { occurrencesIn, phraseAt, type Dialect, type Occurrence } from "./mentions";
import { sectionsCited } from "./naming/anchors";
import { nameIndexOf } from "./naming/name-index";
import { nameOf, sectionTarget, separatorAt, type Phrase, type Target } from "./naming/phrase";
import { byTitle, sectionListAt, sectionsAt } from "./naming/sections";
import { sectionsTitled } from "./naming/titles";
import type { Standard } from "./standard";
import { matchAt, textBefore } from "./text";

// How people name parts of a standard when they type, beside the ways in which a standard names its own.

const ABBREVIATION = /(?:(?:sub-?)?cl|paras?|ss?)\.? ?(?=\d+\.\d)|(?:cl|para)\.? ?(?=\d)|(?:cl|para)\. (?=[A-Z]\.\d)/iy;
const LINK = /([\w:/.-]*\w)#([\w.%-]*\w)/y;
const DOCUMENT_FILE = /(?:\.(?:md|markdown|txt|html?|adoc|rst|xml|pdf)|\brfc\d+)$/i;
const OWN_FILES = "readme|change-?log|changes|contributing|news|notes|todo|install|faq|design|architecture";
/** The documents that a project writes about itself. */
const PROJECT_FILE = new RegExp(
  String.raw`\x60?(?:[\w.-]+/)*(?:(?:${OWN_FILES})\.(?:md|markdown|txt|rst|adoc)|readme|changelog)\b\x60?`,
  "iy",
);
const PROJECT_PROSE =
  /(?:(?:our|my|this) )?(?:[a-z'’]+ )?(?:docs?|documentation|manual|guide|tutorial|wiki|paper|report|thesis|licen[cs]e|blog post|notes)\b/iy;
const DOTTED = /\d+(?:\.\d+)+(?![\w%-]|\.\d)/y;
/** What stands before an amount or a version. Any other number that is a section's is taken for it, which errs towards a verdict. */
const LEADS_TO_AMOUNT =
  /(?:\b(?:to|by|(?<!apart )from|at|(?<!other )than|version|release|figure|table)|[=<>*+@^~]|\b(?:on|to|bump|upgrade|downgrade|pin|install|use) (?!sec|spec|stan|cl|ch|par|rfc)[\w./@-]+) ?$/i;
const COUNTS_SOMETHING =
  / ?(?:[nµum]?s|secs?|seconds?|min|minutes?|hours?|days?|[kmg]i?b|bytes?|bits?|[km]?hz|v|volts?|times|x|percent)\b| to \d+\.\d+\.?$/iy;
const EXCEPTS =
  /\b(?:except(?:ing)?(?: for)?|excluding|but not|apart from|other than|save for|leaving out|minus|skipping|(?:but|and) (?:skip|leave out)) (?:the )?$/i;

/** "MQTT 3.1.1" is a version, although there is a section 3.1.1. "RFC 6455 5.5" already has its number. */
function isVersion(text: string, at: number, number: string, standard: Standard): boolean {
  if (/\d[,:]? *\(?$/.test(textBefore(text, at))) return false;
  if (!standard.section(number) || sectionsAt(text, at + number.length + 1, nameIndexOf(standard))) return true;
  const { id, document } = standard;
  const printed = new RegExp(
    String.raw`(?:\b${escapeRegExp(id)} |\bv|\bversion )${escapeRegExp(number)}(?!\.?\d)`,
    "i",
  );
  return (
    document.title.split(/[^\d.]+/).includes(number) ||
    document.sections.some(({ passages }) => passages.some((passage) => printed.test(passage.text)))
  );
}

function linkAt(text: string, at: number, standard: Standard): Phrase | null {
  const [whole = "", file = "", anchor = ""] = matchAt(LINK, text, at) ?? [];
  if (!DOCUMENT_FILE.test(file) || matchAt(PROJECT_FILE, text, at)) return null;
  const labelled = standard.named(anchor).length > 0;
  const sections = sectionsCited(anchor, standard) ?? [];
  if (labelled && sections.length === 0)
    return { targets: [{ kind: "provision", label: anchor }], end: at + whole.length };
  const targets = sections.length > 0 ? sections.map(({ number }) => number) : [anchor];
  return byTitle(targets.map(sectionTarget), at + whole.length);
}

function dialectOf(standard: Standard): Dialect {
  const index = nameIndexOf(standard);
  return {
    phraseAt(text, at, isAfterOwnName) {
      const abbreviation = matchAt(ABBREVIATION, text, at)?.[0];
      if (abbreviation && !/['’]$/.test(textBefore(text, at)))
        return sectionListAt(text, at + abbreviation.length, index, "");
      const number = matchAt(DOTTED, text, at)?.[0];
      if (!number) return linkAt(text, at, standard);
      if (isAfterOwnName) return isVersion(text, at, number, standard) ? "NOTHING" : null;
      const isPlace =
        standard.section(number) &&
        !LEADS_TO_AMOUNT.test(textBefore(text, at)) &&
        !matchAt(COUNTS_SOMETHING, text, at + number.length);
      return isPlace ? phraseAt(text, at, index, true) : null;
    },
    otherDocumentAt(text, at, preposition) {
      // "Section 5 in the docs folder" may say where to work.
      const name =
        matchAt(PROJECT_FILE, text, at) ?? (/\bof\b/i.test(preposition) ? matchAt(PROJECT_PROSE, text, at) : null);
      const isStandardsOwn =
        name &&
        name[0]
          .split(" ")
          .some((word) => word.length > 3 && standard.document.title.toLowerCase().includes(word.toLowerCase()));
      return name && !isStandardsOwn ? at + name[0].length : null;
    },
  };
}

export interface Requested {
  target: Target;
  /** The request's own words. */
  written: string;
  isExcepted: boolean;
  /** The numbers of all the sections that its title fits, where that is ambiguous. */
  namesakes: string[];
}

/** "the Delivery section of Server", "section Delivery under Server". */
function narrowed(phrase: Phrase, text: string, standard: Standard): Phrase {
  const link = phrase.isAmbiguous && matchAt(/ (?:of|in|under|for) (?:the )?["“'`]?/iy, text, phrase.end)?.[0];
  const parent = link && nameIndexOf(standard).titles.longestAt(text, phrase.end + link.length, () => true);
  const [first] = phrase.targets;
  if (!parent || first?.kind !== "section") return phrase;
  const found = sectionsTitled(`${parent.values[0]?.title} > ${standard.section(first.section)?.title}`, standard);
  return found.length > 0
    ? byTitle(
        found.map(({ number }) => sectionTarget(number)),
        phrase.end,
      )
    : phrase;
}

type Place = Occurrence & { phrase: Phrase };

/** Classifying a request and citing it ask the same question. */
const lastRead = new WeakMap<Standard, { request: string; places: readonly Place[] }>();

/** Where a request names parts of the standard. */
export function placesRequested(request: string, standard: Standard): readonly Place[] {
  const last = lastRead.get(standard);
  if (last?.request === request) return last.places;
  const places = [...occurrencesIn(request, standard, dialectOf(standard))].filter(
    (each): each is Place => each.phrase !== null,
  );
  lastRead.set(standard, { request, places });
  return places;
}

/** The parts of a standard that a request names or leaves out, in order and once each. */
export function findRequested(request: string, standard: Standard): Requested[] {
  const found: Requested[] = [];
  const named = new Set<string>();
  const none = (): Record<Target["kind"], Set<string>> => ({ section: new Set(), provision: new Set() });
  const seen = { named: none(), excepted: none() };
  const sectionOf = (target: Target): string | undefined =>
    target.kind === "section" ? target.section : standard.named(target.label)[0]?.section;
  let exceptionEnd: number | null = null;
  for (const { start, end, phrase: given } of placesRequested(request, standard)) {
    const { targets, isAmbiguous } = narrowed(given, request, standard);
    // In "section 5 except section 5.8, and section 6", the last is no part of what was named.
    const goesOn: boolean =
      exceptionEnd !== null &&
      separatorAt(request, exceptionEnd)?.end === start &&
      targets.every((each) => named.has(sectionOf(each) ?? ""));
    const isExcepted: boolean = goesOn || EXCEPTS.test(textBefore(request, start));
    exceptionEnd = isExcepted ? end : null;
    // Ranges may name the same things many times over.
    const known = isExcepted ? seen.excepted : seen.named;
    const [written, namesakes] = [request.slice(start, end), isAmbiguous ? [...new Set(targets.map(nameOf))] : []];
    for (const target of targets) {
      if (known[target.kind].has(nameOf(target)) && !isAmbiguous) continue;
      known[target.kind].add(nameOf(target));
      found.push({ target, written, isExcepted, namesakes });
      if (target.kind === "section" && !isExcepted)
        for (const number of standard.subtree(target.section)) named.add(number);
    }
  }
  return found;
}
