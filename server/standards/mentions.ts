import type { Mention, Provision } from "./document";
import { documentAt, ownNamePattern } from "./naming/documents";
import { type NameIndex, nameIndexOf } from "./naming/name-index";
import { type Phrase, provisionTarget } from "./naming/phrase";
import { provisionsAt } from "./naming/provisions";
import { sectionListAt, sectionsAt } from "./naming/sections";
import type { Standard } from "./standard";
import { matchAt, plainPunctuation, textBefore } from "./text";

const NAME_START = /(?<![\p{L}\p{N}]|\d[.-](?=\d))[\p{L}\p{N}]|[§["“'‘`]/gu;
const CITES_NEXT =
  /\b(?:(?:compl(?:y|ies|ying|iant|iance)|accordance|line) with|(?:conform(?:s|ing|ant|ance)?|according|adheres?) (?:to|with)|per|satisf(?:y|ies)|meets?|violates?|(?:required|specified|defined|described) (?:by|in)) $/i;
const DOTTED = /(?:\d+|[A-Z])\.\d/y;
const BARE_LABEL = /\d+(?:\.\d+)+-\d+(?!\w|\.\d)/y;
const OF = /(?: \([^()\d]{1,80}\))?,? (?:of|in|from) (?:the )?/iy;
const AFTER_DOCUMENT = /(?:'s)?[,:]? {0,3}\(?/y;

/** What a text names, in order and once each. A name that the standard lacks is returned too. */
export function findMentions(text: string, standard: Standard): Mention[] {
  const index = nameIndexOf(standard);
  const plain = plainPunctuation(text);
  const mentions = new Map<string, Mention>();
  const add = (key: string, mention: Mention): void => void (mentions.has(key) || mentions.set(key, mention));
  const seen = { section: new Set<string>(), provision: new Set<string>() };
  let read = 0;
  let afterOwnName = -1;

  for (const { index: at } of plain.matchAll(NAME_START)) {
    if (at < read) continue;
    const cited = at === afterOwnName || (/[\dA-Z]/.test(plain.charAt(at)) && CITES_NEXT.test(textBefore(plain, at)));
    const phrase = phraseAt(plain, at, index, cited);
    if (phrase) {
      const of = matchAt(OF, plain, phrase.end);
      const owner =
        of &&
        !holdsLabel(plain, phrase.end + of[0].length, index) &&
        documentAt(plain, phrase.end + of[0].length, standard);
      const isForeign = owner && !owner.isOwn;
      read = isForeign ? owner.end : phrase.end;
      const words = text.slice(at, read);
      if (isForeign) add(words, { kind: "document", words });
      else
        for (const target of phrase.targets) {
          const name = target.kind === "section" ? target.section : target.label;
          if (!seen[target.kind].has(name)) add(JSON.stringify(target), { ...target, words });
          seen[target.kind].add(name);
        }
      continue;
    }

    const document = holdsLabel(plain, at, index) ? null : documentAt(plain, at, standard);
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
    add(text.slice(at, read), { kind: "document", words: text.slice(at, read) });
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
function phraseAt(text: string, at: number, index: NameIndex, cited: boolean): Phrase | null {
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
