// English syntax only: nothing here knows a project's or a standard's vocabulary. The lists are closed classes of words.

/** Stands for a provision, a section or a standard that the request names. */
export const NAME = "§";

function anyOf(words: string): string {
  return `(?:${words.trim().split(/\s+/).join("|")})`;
}

const pattern = (source: string): RegExp => new RegExp(source, "i");

const WH = anyOf("what which why how when where who whose whether");
const MODAL = anyOf("can can['’]?t cannot could will won['’]t would should shall must may might");
const AUXILIARY = anyOf(`(?:is|are|was|were|does|did|has)(?:n['’]t)? am ${MODAL}`);
const DETERMINER = anyOf("the a an this that these those our my your its their all every each any some no it them");
const GREETING = anyOf("hello hi hey thanks thank thx yes no ok okay sorry good great");
const FUNCTION_WORD = anyOf(`
  ${DETERMINER} ${WH} ${AUXILIARY} ${GREETING} about according after against also and anything as at because before but by during
  everything for from given here i if in like not nothing of on once only or per re since so something still there they to under
  unless until we while with without you`);
/** "Masking", "frames" and "rejected" open no command, though "bring", "focus" and "embed" do. */
const INFLECTED = String.raw`(?:\w*[aeiouy]\w*ing|\w+[^sua\W]s|(?!embed)\w*[aeiouy]\w*[^e\W]ed)`;
const CODE = String.raw`(?:\x60[^\x60]+\x60|[\w/-]{2,}\.[a-z]{1,5}\b|\w+\(\)|\w+_\w+)`;

/** Courtesy and intent in front of a verb: "could you please", "we need to". */
const LEAD_IN = pattern(
  `^(?:(?:please|pl[sz]|kindly|now|also|and|then|just|first|next|finally|so|ok|okay|hi|hey|hello|todo|let['’]?s|go ahead|try to|help me(?: to)?|` +
    `(?:can|could|would|will) (?:you|u)|(?:can|could) we|(?:i|we|you)(?:['’]d| would)? (?:need|want|like|have)(?: you)? to|` +
    `(?:we|you) (?:should|must)|needs? to)\\b[\\s,:!]*)+`,
);

const INTERROGATIVE = pattern(
  `^(?:${WH}s?|${AUXILIARY}(?! be\\b)|(?:do|have)(?:n['’]t)?(?=\\s+(?:i|we|you|they)\\b)|i (?:wonder|(?:do not|don['’]t) (?:understand|get|know)))\\b`,
);
/** A word with an object after it, and no finite verb close by, stands where a command's verb does. */
const IMPERATIVE = pattern(
  `^(?:(?:do not|don['’]t)\\b|(?!(?:${FUNCTION_WORD}|${INFLECTED})\\b(?!-))[a-z][a-z-]*(?=\\s+\\S)(?!(?:\\s+(?!${DETERMINER}\\b)\\S+)?\\s+${AUXILIARY}\\b))`,
);
const WITH_PLAIN_OBJECT = pattern(`^\\S+(?:\\s+(?:up|out|off|down|back))?\\s+(?:${DETERMINER}\\b|${CODE})`);
/** These can only be done in words. */
const TO_EXPLAIN = pattern(`^${anyOf("explain clarify summari[sz]e paraphrase outline describe understand know")}\\b`);
/** A command whose object is the asker, or a question. */
const TO_ANSWER = pattern(
  `^\\S+\\s+(?:(?:me|us)\\b|(?:out\\s+)?(?:what|which|why|how|whether|where)\\b)|^(?:check|see) if\\b`,
);
/** "List the rules of §" asks for the standard's words, where "List the codes as § says" asks for code. */
const TO_RECITE = pattern(
  `^${anyOf("list show quote cite read compare count display print give define find look")}\\s+(?:up\\s+|at\\s+)?(?:(?:all|the|every|any)\\s+)*` +
    `(?:(?:rule|requirement|provision|section|must|shall|text|word|wording)s?\\b|${NAME}(?:\\W*$|\\s*(?:,|and|with|to)\\s*${NAME}))`,
);
/** "record.py must comply", "I want the encoder to conform". */
const OBLIGATION =
  /\b(?:(?:must|should|needs? to|has to|have to|ought to) \w+|(?:i|we)(?:['’]d| would)? (?:need|want|like)\b.{1,120}?\b(?:to \w+|compliant|conformant|fixed|updated|changed))\b/i;

/** Quoted text is the standard's or the code's, and says nothing of what is asked. */
function withoutQuotations(request: string): string {
  return request.replace(/"[^"]*"|“[^“”]*”/g, '""');
}

/** `words` are those that show it. */
export interface Sentence {
  mood: "COMMAND" | "QUESTION" | "STATEMENT";
  words: string;
  text: string;
}

const firstWord = (clause: string): string => clause.split(/\s/, 1)[0] ?? "";

function readSentence(text: string): Sentence {
  const endsInQuery = /\?\W*$/.test(text);
  let question: string | null = null;
  // In "must it read and update the field?" the second verb belongs to the question.
  let inQuestion = false;
  let inExplanation = false;
  for (const [position, clause] of text.split(/[,:—–]\s+|\s+(?:and|but|then|so|-)\s+/i).entries()) {
    const bare = clause.trim().replace(LEAD_IN, "");
    const isLed = bare !== clause.trim();
    const isCondition = position === 0 && /^(?:when|where)\b/i.test(bare) && !endsInQuery;
    if (INTERROGATIVE.test(bare) && !isCondition) {
      [question, inQuestion] = [question ?? firstWord(bare), true];
    } else if ([TO_EXPLAIN, TO_ANSWER, TO_RECITE].some((each) => each.test(bare))) {
      question ??= firstWord(bare);
      inQuestion ||= pattern(`\\b${WH}\\b`).test(bare);
      inExplanation = TO_EXPLAIN.test(bare);
    } else if (isLed || !(inQuestion || endsInQuery)) {
      const verb = IMPERATIVE.exec(bare)?.[0];
      if (verb && (isLed || !inExplanation || WITH_PLAIN_OBJECT.test(bare)))
        return { mood: "COMMAND", words: verb, text };
    }
  }
  if (question ?? endsInQuery) return { mood: "QUESTION", words: question ?? "?", text };
  // "§ says that a client must mask" asks nothing of anybody here.
  const obligation = text.startsWith(NAME) ? null : OBLIGATION.exec(text)?.[0];
  return obligation ? { mood: "COMMAND", words: obligation, text } : { mood: "STATEMENT", words: "", text };
}

export function sentencesOf(request: string): Sentence[] {
  return withoutQuotations(request)
    .split(/(?<=[.?!;])\s+|\n+/)
    .map((sentence) => sentence.replace(/^[\s*•>-]*(?:\d+[.)]\s+)?/, "").trim())
    .filter((sentence) => !pattern(`^(?:${GREETING}\\b[\\s\\w]{0,12})?[^\\w${NAME}"]*$`).test(sentence))
    .map(readSentence);
}

/** Not inside a file name, a path or an identifier. */
const ALONE_BEFORE = String.raw`(?<![\w./\x60-])`;
const ALONE_AFTER = String.raw`(?![\w/(\x60]|[.-]\w)`;
/** What may follow "the standard" when it is a noun. In "the standard library" it is an adjective. */
const AFTER_A_NOUN = anyOf(`
  allows? and ask asks calls? defines? demands? describes? dictates? does expects? for forbids? has in is lists? mandates?
  means? needs? on or permits? prescribes? prohibits? recommends? requires? requirements? provisions? rules? says? sections?
  so specif(?:y|ies) states? that to wants? when where which while with without about regarding but by as at if exactly
  fully now again too please itself everywhere here yet except`);
const AUTHORITY = String.raw`(?:(?:the|this|that|our)\s+(?:bound\s+|protocol\s+)?|per\s+|to\s+)(?:standard|specification|spec|rfc)(?:['’]s\b|(?=\s*(?:$|[,;:?!)${NAME}]|\.(?!\w))|\s+${AFTER_A_NOUN}\b)|(?<=\bdoes the (?:spec|specification|rfc))\b)`;
const COMPLIANCE = String.raw`(?:non-?)?(?:compl(?:y|ies|ying|iant|iance)|conform(?:s|ing|ant|ance)?)(?!\s+(?:tests?|folder|directory|module|page|report|badge|helper|function|class|variable)\b)`;
const STANDARD_TERMS = pattern(
  `${ALONE_BEFORE}(?:${AUTHORITY}|(?:(?:spec|standards?|rfc)-)?${COMPLIANCE}${ALONE_AFTER}|normative(?:ly)?${ALONE_AFTER})`,
);

/** The words with which a request appeals to "the standard" or to compliance, without naming either. */
export function standardTerms(request: string): string | null {
  return STANDARD_TERMS.exec(withoutQuotations(request))?.[0] ?? null;
}

const THE_TEXT = `(?:${NAME}|(?:the|this) (?:standard|specification|spec|rfc))`;
/** What ought to be is the standard's to say. */
const DEONTIC = pattern(
  `\\b(?:must|shall|should|may|(?:have|has|need|needs|supposed|meant) to|how (?:to|(?:do|can|would|could) (?:i|we|you|one))|required|mandatory|optional|allowed|permitted|forbidden|prohibited|recommended|legal|normative)\\b`,
);
const OURS = pattern(
  `\\b(?:we|our|my|here|(?:this|the) (?:code|codebase|source|implementation|repo|repository|project|library|branch|pr|patch|change|commit|function|tests?))\\b|${CODE}`,
);
const STANDING = pattern(`\\b(?:${COMPLIANCE}|violat\\w+|missing|wrong|broken)\\b`);
/** "Is § implemented?" asks of the code, and "where is § defined?" of the text. */
const DONE_TO_IT = pattern(
  `${NAME}(?:\\s+(?:${AUXILIARY}|not|been|being|still|already|now|\\w+ly))*\\s+(?!(?:defin|describ|specifi|stat|mention|cit|referenc|titl|deprecat|relat|word|ne)ed\\b)(?:\\w+ed|met|done|ok|okay|fine)\\b`,
);
/** A standard speaks of "a client". "Does the client…" asks after ours. */
const OF_A_PARTICULAR = pattern(`^(?:${AUXILIARY}|do|have)\\s+(?!${THE_TEXT})(?:the|this|these|it|everything|all)\\b`);

/** Nobody asks why a standard's "a client" fails to do something. */
const WHY_NOT = pattern(`^why (?:${AUXILIARY}|do) (?!an? |${THE_TEXT})(?:(?<=n['’]t )|.{1,40}? (?:not|never)\\b)`);

/** Whether a question or a statement is about the project, as opposed to the standard. */
export function isAboutTheCode({ mood, text }: Sentence): boolean {
  const bare = text.replace(LEAD_IN, "").replace(/^(?:tell|show) us\b/i, "");
  if (mood === "QUESTION" && DEONTIC.test(bare) && !pattern(`\\bwe\\s+${STANDING.source}`).test(bare)) return false;
  // In "what does § say of compliance?" the standard is the subject.
  const asksOfTheText = pattern(`^${WH}\\b.{0,40}?\\b(?:does|do|did)\\s+${THE_TEXT}`).test(bare);
  if (asksOfTheText) return false;
  return (
    [OURS, STANDING, DONE_TO_IT, WHY_NOT].some((each) => each.test(bare)) ||
    (mood === "QUESTION" && OF_A_PARTICULAR.test(bare))
  );
}

/** Whether a statement only names the standard, or says what it holds. */
export function isAboutTheText(sentence: Sentence): boolean {
  return pattern(`^${THE_TEXT}(?![,:])`).test(sentence.text) && !isAboutTheCode(sentence);
}
