import type { Mention, Provision } from "./document";
import { documentAt, ownNamePattern } from "./naming/documents";
import { type NameIndex, nameIndexOf } from "./naming/name-index";
import { keyOfTarget, type Phrase, provisionTarget } from "./naming/phrase";
import { provisionsAt } from "./naming/provisions";
import { sectionListAt, sectionsAt } from "./naming/sections";
import type { Standard } from "./standard";
import { matchAt, plainPunctuation, type Span, textBefore } from "./text";

const NAME_START = /(?<![\p{L}\p{N}]|\d[.-](?=\d))[\p{L}\p{N}]|[§["“'‘`]/gu;
const CITES_NEXT =
  /\b(?:(?:compl(?:y|ies|ying|iant|iance)|accordance|line) with|(?:conform(?:s|ing|ant|ance)?|according|adheres?) (?:to|with)|per|satisf(?:y|ies)|meets?|violates?|(?:required|specified|defined|described) (?:by|in)) $/i;
const DOTTED = /(?:\d+|[A-Z])\.\d/y;
const BARE_LABEL = /\d+(?:\.\d+)+-\d+(?!\w|\.\d)/y;
const OF = /(?: \([^()\d]{1,80}\))?,? (?:of|in|from) (?:the )?/iy;
const AFTER_DOCUMENT = /(?:'s)?[,:]? {0,3}\(?/y;

/** Some words of a text that name parts of the standard, or with no `phrase`, another document. */
export interface Occurrence extends Span {
  phrase: Phrase | null;
}

/** What a kind of text has beside the ways of naming that standards use. */
export interface Dialect {
  /** Tried first. Null leaves the place to the usual ways. */
  phraseAt(text: string, at: number, isAfterOwnName: boolean): Phrase | "NOTHING" | null;
  /** The end of another document's name. */
  otherDocumentAt(text: string, at: number, preposition: string): number | null;
}

export function* occurrencesIn(text: string, standard: Standard, dialect?: Dialect): Generator<Occurrence> {
  const index = nameIndexOf(standard);
  const plain = plainPunctuation(text);
  const documentOf = (at: number, preposition: string = ""): ReturnType<typeof documentAt> => {
    const named = holdsLabel(plain, at, index) ? null : documentAt(plain, at, standard);
    const end = named ? null : dialect?.otherDocumentAt(plain, at, preposition);
    return end ? { isOwn: false, end } : named;
  };
  let read = 0;
  let afterOwnName = -1;

  for (const { index: at } of plain.matchAll(NAME_START)) {
    if (at < read) continue;
    const special = dialect?.phraseAt(plain, at, at === afterOwnName);
    if (special === "NOTHING") continue;
    const cited = at === afterOwnName || (/[\dA-Z]/.test(plain.charAt(at)) && CITES_NEXT.test(textBefore(plain, at)));
    const phrase = special ?? phraseAt(plain, at, index, cited);
    if (phrase) {
      const of = matchAt(OF, plain, phrase.end)?.[0];
      const owner = of ? documentOf(phrase.end + of.length, of) : null;
      const isForeign = owner && !owner.isOwn;
      read = isForeign ? owner.end : phrase.end;
      yield { start: at, end: read, phrase: isForeign ? null : phrase };
      continue;
    }

    const document = documentOf(at);
    if (!document) continue;
    const next = document.end + (matchAt(AFTER_DOCUMENT, plain, document.end)?.[0].length ?? 0);
    if (document.isOwn) {
      // The title may open a phrase such as "Record section", so the scan goes on inside it.
      afterOwnName = next;
      read = /\d$/.test(plain.slice(at, document.end)) ? document.end : read;
      continue;
    }
    const part = sectionsAt(plain, next, index);
    const of = part && matchAt(OF, plain, part.end);
    const ownerFollows =
      part &&
      of &&
      (documentAt(plain, part.end + of[0].length, standard) ||
        matchAt(/this |standard|spec/iy, plain, part.end + of[0].length));
    read = part && !ownerFollows ? part.end : document.end;
    yield { start: at, end: read, phrase: null };
  }
}

/** What a text names, in order and once each. A name that the standard lacks is returned too. */
export function findMentions(text: string, standard: Standard): Mention[] {
  const mentions = new Map<string, Mention>();
  const add = (key: string, mention: Mention): void => void (mentions.has(key) || mentions.set(key, mention));
  for (const { start, end, phrase } of occurrencesIn(text, standard)) {
    const words = text.slice(start, end);
    if (!phrase) add(words, { kind: "document", words });
    for (const target of phrase?.targets ?? []) add(`\n${keyOfTarget(target)}`, { ...target, words });
  }
  return [...mentions.values()];
}

/** The provisions under each label and section that a text names. */
export function provisionsMentioned(text: string, standard: Standard): Provision[] {
  return findMentions(text, standard).flatMap((mention) => {
    if (mention.kind === "document") return [];
    return mention.kind === "section" ? standard.within(mention.section) : standard.named(mention.label);
  });
}

/** The words with which a text names the standard, by its id or its RFC number. */
export function namesStandard(text: string, standard: Standard): string | null {
  const match = ownNamePattern(standard).exec(plainPunctuation(text));
  return match && text.slice(match.index, match.index + match[0].length);
}

/** A bare number names a section only where something is being cited. */
export function phraseAt(text: string, at: number, index: NameIndex, cited: boolean): Phrase | null {
  const provisions = provisionsAt(text, at, index);
  if (!cited || !matchAt(DOTTED, text, at)) return provisions ?? sectionsAt(text, at, index);
  const label = matchAt(BARE_LABEL, text, at)?.[0];
  if (label) return provisions ?? { targets: [provisionTarget(label)], end: at + label.length };
  const sections = sectionListAt(text, at, index, "");
  if (!provisions || !sections) return provisions ?? sections;
  const existing = sections.targets.filter(
    (target) => target.kind === "section" && index.standard.section(target.section),
  );
  return { targets: [...provisions.targets, ...existing], end: provisions.end };
}

/** "[MQTT-3.1.2-1]" is a label, where "[RFC3629]" is a document. */
function holdsLabel(text: string, at: number, index: NameIndex): boolean {
  return text[at] === "[" && provisionsAt(text, at + 1, index) !== null;
}
