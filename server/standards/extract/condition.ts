import { type Reservation, normativeKeywords, usedKeywords } from "./keywords";
import { withRestrictions } from "./restrictions";
import { sentencesOf } from "./sentences";

const OPENING =
  /^(?:(?:However|Otherwise|Similarly|Therefore|Thus|Additionally|In particular|That is),? )?((?:if|when|whenever|unless|while|where|once|upon|until|after|before|on (?:receipt|receiving)|in (?:the )?(?:case|event)|as long as|provided)\b.*)/i;
const CLOSING =
  /(?<!\b(?:even|as|and|or) )\b(?:if and only if|(?:only |except )?(?:if|when|whenever|while)|unless|until|provided that|as long as)\b.*/i;

/** The condition of the whole statement. One that governs only a part of it is none: the rest applies regardless. */
export function conditionOf(text: string, reservation: Reservation): string | null {
  const sentences = sentencesOf(text).map(({ start, end }) => text.slice(start, end));
  const binding = sentences.filter((each) => normativeKeywords(each, reservation).length > 0);
  const [sentence, another] = binding.length > 0 ? binding : sentences;
  if (sentence === undefined || another !== undefined) return null;

  const plain = sentence.replace(/ \([^()]{0,400}\)/g, (aside) => (CLOSING.test(aside) ? "" : aside));
  const keywords = binding.length > 0 ? normativeKeywords(plain, reservation) : usedKeywords(plain);
  const [first] = keywords;
  if (!first || plain.slice(first.end, keywords.at(-1)?.start).includes(";")) return null;
  // "may retry only if idle" binds just where its clause does not hold.
  const isLimit = withRestrictions([first], plain)[0]?.restriction === "limits";
  const clauses = [
    openingClause(plain.slice(0, first.start)),
    keywords.length === 1 && !isLimit ? CLOSING.exec(plain.slice(first.end).split(";")[0] ?? "")?.[0] : undefined,
  ].flatMap((clause) => (clause ? [clause.charAt(0).toLowerCase() + clause.slice(1).replace(/[.,:] ?$/, "")] : []));
  return clauses.length > 0 ? clauses.join(", and ") : null;
}

function openingClause(beforeKeyword: string): string | undefined {
  const clause = OPENING.exec(beforeKeyword)?.[1];
  if (clause === undefined) return undefined;
  const end = Math.max(clause.lastIndexOf(", "), clause.lastIndexOf(": "));
  const subject = [...clause.matchAll(/ (?:then|the|an?|it|they) /g)];
  const then = subject.find((match) => match[0] === " then ");
  return clause.slice(0, then?.index ?? (end > 0 ? end : subject.at(-1)?.index)).trim();
}
