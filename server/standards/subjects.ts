import type { Provision } from "./document";
import { sentencesIn } from "./extract/context/cuttings";
import { usedKeywords } from "./extract/keywords";
import { CONTEXT_SEPARATOR } from "./provision-ref";

// These are the closed classes of English. The nouns are the document's own.
const DETERMINER = /^(an?|the|each|every|any|all|no|both|either|neither|this|these|those|such|some|its|their)$/;
const PRONOUN = /^(it|they|he|she)$/;
const COORDINATOR = /^(and|or|nor|and\/or)$/;
const LINKER = /^(then|but|so|therefore|thus|however|hence|otherwise)$/;
const SUBORDINATOR =
  /^(if|when|whenever|unless|while|where|once|until|after|before|because|since|as|upon|(al)?though)$/;
const RELATIVE = /^(that|which|who|whose)$/;
const PREPOSITION =
  /^(of|in|on|at|to|for|from|with|without|by|over|under|within|between|through|during|than|via|per|into|other)$/;
const AUXILIARY =
  /^(is|are|was|were|has|have|had|does|do|did|can|cannot|could|will|would|might|needs?|not|also|\w+n['’]t|(un)?able|capable)$/;
const PARTICIPLE = /^(\w{2,}ed|sent|set|built|held|made|given|chosen|kept|taken|written|known)$/;
/** "be masked" and "be 0" alike say nothing of who acts. "be able to" does. */
const NO_ACTOR = /^ (?:\w+ly |also |then |always )?be (?!able|capable|prepared|ready|willing|aware)/;

const isAnyOf = (word: string, ...classes: RegExp[]): boolean => classes.some((each) => each.test(word));

/** Punctuation that ends a phrase is a word of its own. */
function tokensOf(text: string): string[] {
  const plain = text.replace(/\([^()]*\)|\[[^[\]]*\]/g, " ");
  return plain.match(/[\p{L}\d](?:[\p{L}\d_'’/-]|\.(?=\d))*|[,;:]/gu) ?? [];
}

function singular(noun: string): string {
  return noun.replace(/(?<=..)ies$/, "y").replace(/(?<=ss|x|ch|sh)es$|(?<=..[^sui])s$/, "");
}

/** The head nouns of the phrase that `words` start with. With `hasVerb`, its verb follows, as in "the client sends". */
function headsOf(words: readonly string[], hasVerb: boolean = false): string[] {
  const heads: string[] = [];
  let phrase: string[] = [];
  const close = (): void => void heads.push(...phrase.splice(0).slice(-1));
  for (const [at, written] of words.entries()) {
    const word = written.toLowerCase();
    const opens = phrase.length === 0;
    if (opens && (DETERMINER.test(word) || word === "other")) continue;
    if (COORDINATOR.test(word) || (word === "," && words.slice(at, at + 5).some((each) => COORDINATOR.test(each)))) {
      close();
      continue;
    }
    if (isAnyOf(word, /^[,;:]$/, DETERMINER, PRONOUN, LINKER, SUBORDINATOR, RELATIVE, PREPOSITION, AUXILIARY)) break;
    // A participle or an adverb after a noun opens a clause. At the end of the phrase it is a noun: "the encoding".
    const isModifier = (each: string): boolean => /(ing|ed)$/.test(each);
    const follows = !opens && !phrase.every(isModifier);
    if (opens && PARTICIPLE.test(written) && PREPOSITION.test(words[at + 1] ?? "")) break;
    if (follows && isAnyOf(written, PARTICIPLE, /^\w{2,}[^pb]ly$/)) break;
    if (follows && /^[a-z]{2,}ing$/.test(written) && at < words.length - 1) break;
    if (follows && hasVerb && (/[^s]s$/.test(written) || /[^s]s$/.test(phrase.at(-1) ?? ""))) break;
    phrase = [...phrase, word];
  }
  close();
  return heads.filter((head) => /^\p{L}{2}/u.test(head)).map(singular);
}

/** Where a main clause can start: at the start, or after a comma or a "then" that ends what leads up to it. */
function mainClause(words: readonly string[]): string[] {
  const lower = words.map((word) => word.toLowerCase());
  const leadsUp = (word: string = ""): boolean =>
    isAnyOf(word, SUBORDINATOR, PREPOSITION, LINKER, COORDINATOR, RELATIVE, /^(\w+ly|note|e|i)$/);
  const starts = lower.flatMap((word, at) => {
    const before = lower[at - 1] ?? ";";
    const opensPhrase = isAnyOf(word, DETERMINER, PRONOUN);
    const isListed = before === "," && COORDINATOR.test(lower[at + 1] ?? "");
    const afterBreak = /^[,;:]$/.test(before) && !isListed;
    const afterLinker = LINKER.test(before) || (COORDINATOR.test(before) && lower[at - 2] === ",");
    const afterThat = before === "that" && (opensPhrase || at === lower.length - 1);
    return (afterBreak || afterLinker || afterThat) && !leadsUp(word) && !/^[,;:]$/.test(word) ? [at] : [];
  });
  // A comma before the keyword closes an aside, and a bare "and" joins two verbs. The subject came first.
  if (isAnyOf(lower.at(-1) ?? "", COORDINATOR, /^,$/)) return words.slice(starts[0] ?? words.length);
  const start = starts.at(-1) ?? lower.findLastIndex((word) => isAnyOf(word, DETERMINER, PRONOUN));
  // With no comma, "If it is idle the server" ends in its subject.
  return words.slice(PRONOUN.test(lower.at(-1) ?? "") || start < 0 ? -1 : start);
}

/** Whom "it" stands for: the subject of the nearest condition that names one, or else of the sentence. */
function antecedentIn(words: readonly string[]): string[] {
  const starts = words.flatMap((word, at) => (SUBORDINATOR.test(word.toLowerCase()) ? [at + 1] : []));
  const start = [...starts.reverse(), 0].find((at) => DETERMINER.test(words[at]?.toLowerCase() ?? ""));
  return start === undefined ? [] : headsOf(words.slice(start), true);
}

/** `earlier` is the sentence before, for an "it" that opens this one. */
function subjectsIn(sentence: string, earlier: string = ""): string[] {
  const keywords = usedKeywords(sentence);
  const binding = keywords.some(({ upperCase }) => upperCase)
    ? keywords.filter(({ upperCase }) => upperCase)
    : keywords;
  return binding.flatMap(({ start, end, word }, at) => {
    const before = tokensOf(sentence.slice(binding[at - 1]?.end ?? 0, start));
    const clause = mainClause(before);
    // "Streams opened by a client MUST be odd" binds the client.
    const by = clause.findIndex((each, place) => each === "by" && PARTICIPLE.test(clause[place - 1] ?? ""));
    const after = sentence.slice(end, binding[at + 1]?.start);
    // The maker of a thing is not the one who must act on it, as in "a frame sent by the client MUST be dropped".
    const isActedOn = PARTICIPLE.test(/^ be (\w+)/.exec(after)?.[1] ?? "");
    if (by > 0 && !isActedOn && !clause.slice(0, by).some((each) => RELATIVE.test(each)))
      return headsOf(clause.slice(by + 1));
    // In "frames MUST be masked by the client" the client is bound. With no "by", nobody is named.
    if (NO_ACTOR.test(after) || (!/^(must|shall|should|may)/i.test(word) && !after.startsWith(" to "))) {
      const agent = /^ (?:\w+ ){1,3}by (?!\w+ing\b)(.*)/.exec(after)?.[1];
      return agent ? headsOf(tokensOf(agent)) : [];
    }
    // "… and MUST close it" has the subject of the keyword before.
    if (at > 0 && isAnyOf(before.at(-1) ?? "and", COORDINATOR, LINKER, /^,$/)) return [];
    if (PRONOUN.test(clause[0]?.toLowerCase() ?? "")) {
      const own = antecedentIn(tokensOf(sentence.slice(0, start)));
      if (own.length > 0) return own;
      return usedKeywords(earlier).length > 0 ? subjectsIn(earlier) : antecedentIn(tokensOf(earlier));
    }
    return headsOf(clause, COORDINATOR.test(before.at(-1) ?? ""));
  });
}

/**
 * Whom a provision binds: the head noun of each keyword's subject, in the singular and in lower case. It is a guess
 * from syntax, for filtering, and decides nothing. Empty where the words name nobody, as most passives do.
 */
export function subjectsOf({ text, context = "" }: Pick<Provision, "text" | "context">): string[] {
  // Of a context, only a whole sentence can tell who acts: a heading names the topic.
  const last = context.split(CONTEXT_SEPARATOR).at(-1) ?? "";
  const [earlier] = last.endsWith(".") ? sentencesIn(last) : [];
  return [...new Set(sentencesIn(text).flatMap((sentence, at) => subjectsIn(sentence, at === 0 ? earlier : "")))];
}
