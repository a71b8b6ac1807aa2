import { wordsOf } from "../names";
import type { Claim, Condition } from "./claim";

const NOUN =
  /^(.+) (?:field|parameter|value|constant|variable|attribute|property|member|option|setting|array|list|flag|bit)$/i;
const LINKING_WORDS = new Set("of in the a an".split(" "));
/** Words that add a clause, a second subject or a quantifier, which no name can stand for. */
const CLAUSE_WORDS = new Set(
  (
    "and or nor but not no none neither either both all any each every some only other such if when whenever unless " +
    "while where except otherwise then that which who whose this these those it its their they is are was were be " +
    "been has have shall must should may can will for to from with without on at by as than after before during " +
    "until per within plus minus times also however therefore"
  ).split(" "),
);
const LONGEST_PHRASE = 10;
/** `x` alone is too common a name to be taken for "flag X". */
const SHORTEST_BARE_FLAG = 3;

function readName(phrase: string): string[] | null {
  const quoted = /^([`"'])([a-z_][\w -]*)\1$/i.exec(phrase)?.[2];
  if (quoted) return wordsOf(quoted);
  const words = phrase.toLowerCase().split(" ");
  if (!/^[a-z_][\w -]*$/i.test(phrase) || words.length > LONGEST_PHRASE) return null;
  return words.some((word) => CLAUSE_WORDS.has(word)) ? null : wordsOf(phrase);
}

export function readSubject(phrase: string): Pick<Claim, "subject" | "described"> | null {
  const bare = phrase.replace(/^(?:the )?value of /i, "").replace(/^the /i, "");
  const name = /^(?:field|parameter|constant) ([`"'].+[`"'])$/i.exec(bare)?.[1] ?? NOUN.exec(bare)?.[1] ?? bare;
  const subject = readName(name);
  if (!subject?.length) return null;
  return { subject, described: name.split(" ").some((word) => LINKING_WORDS.has(word.toLowerCase())) };
}

/** "when flag X is set", "if the ACK bit is clear", "unless `urgent` is true" */
export function readCondition(clause: string): Condition | null {
  const [, conjunction, phrase = "", not, state = ""] =
    /^(when|whenever|if|unless) (?:the )?(.+) is (not )?(.+)$/i.exec(clause) ?? [];
  const [, before, after, trailing] = /^(?:(flag|bit) (.+)|.+ (flag|bit))$/i.exec(phrase) ?? [];
  const noun = (before ?? trailing)?.toLowerCase();
  const name = readName(after ?? (trailing ? phrase.slice(0, -trailing.length - 1) : phrase));
  if (!conjunction || !name?.length) return null;

  // Without "flag" or "bit", "is set" may mean "is present", and "is 1" is not "is true".
  const on = noun ? /^(set|true|enabled|(set to )?(1|one|true))$/i : /^(true|enabled)$/i;
  const off = noun ? /^(clear|cleared|unset|false|disabled|(set to )?(0|zero|false))$/i : /^(false|disabled)$/i;
  if (!on.test(state) && !off.test(state)) return null;
  const inversions = [off.test(state), Boolean(not), conjunction.toLowerCase() === "unless"].filter(Boolean).length;

  const names = noun
    ? [
        [noun, ...name],
        [...name, noun],
      ]
    : [];
  if (!noun || name.join("").length >= SHORTEST_BARE_FLAG) names.push(name);
  return { names, set: inversions % 2 === 0 };
}
