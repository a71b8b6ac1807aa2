// English syntax only: nothing here knows a project's or a standard's vocabulary.

function anyOf(words: string): string {
  return `(?:${words.trim().split(/\s+/).join("|")})`;
}

const CHANGE_VERB = anyOf(`
  adapt add adjust align allow amend apply bring build bump cap change clamp clean comply conform convert correct create
  delete disable drop edit emit enable enforce ensure extend extract fix handle harden have honou?r implement improve
  increase insert introduce keep let limit lower make meet merge migrate modify move optimi[sz]e patch port prevent
  raise reduce refactor reject remove rename repair replace restrict return revert revise rework rewrite satisfy send
  set simplify split stop support swap switch tighten turn update upgrade use validate write`);
const READING_VERB = anyOf(`
  analy[sz]e assess audit check cite clarify compare confirm count define describe determine display evaluate examine
  explain find give identify inspect list locate look outline print quote read review run search see show state
  summari[sz]e tell test thank thanks verify walk`);
const INTERROGATIVE = anyOf(`
  what which why how when where who whose whether is are was were does did can could would will should shall must may
  isn['’]t aren['’]t doesn['’]t has(?=\\s) (?:do|have)(?=\\s+(?:i|we|you|they)\\b)`);
const DETERMINER = anyOf("the a an this that these those our my its all every each any it");
const PARTICLE = anyOf("up out off down back away");
const NOT_A_VERB = anyOf(`
  ${DETERMINER} about after also and as at because before but by for from given hello hi i if in is not of on once or per
  since so there they to under unless until we when while with without you \\w+ing \\w+[^s]s \\w+[^e]ed`);

/** Courtesy and intent in front of a verb: "could you please", "we need to". */
const LEAD_IN = new RegExp(
  `^(?:(?:please|kindly|now|also|then|just|first|next|finally|so|ok|okay|let['’]?s|go ahead|try to|help me(?: to)?|` +
    `(?:can|could|would|will) (?:you|we)|(?:i|we|you)(?:['’]d| would)? (?:need|want|like|have)(?: you)? to|` +
    `(?:we|you) (?:should|must)|needs? to)\\b[\\s,]*)+`,
  "i",
);
const CODE = String.raw`(?:\x60[^\x60]+\x60|[\w/-]+\.[a-z]{1,5}\b|\w+\(\)|\w+_\w+)`;

const QUESTION = new RegExp(`^(?:${INTERROGATIVE}|${READING_VERB})\\b`, "i");
const IMPERATIVE = new RegExp(
  `^(?:${CHANGE_VERB}(?![\\w.(-])(?!\\s+(?:me|us|sense|of)\\b)|(?:do not|don['’]t)\\b)`,
  "i",
);
/** Any other word with an object after it stands where a verb does: "deduplicate the headers". */
const UNLISTED_IMPERATIVE = new RegExp(
  `^(?!${NOT_A_VERB}\\b)[a-z-]+(?:\\s+${PARTICLE})?(?=\\s+(?:${DETERMINER}\\b|${CODE}))`,
  "i",
);
/** "record.py must comply", "I want the encoder to conform". */
const OBLIGATION =
  /\b(?:(?:must|should|needs? to|has to|have to|ought to) \w+|(?:i|we)(?:['’]d| would)? (?:need|want|like)\b.{1,120}?\b(?:to \w+|compliant|conformant|fixed|updated|changed))\b/i;

/** Quoted text is the standard's or the code's, and says nothing of what is asked. */
function withoutQuotations(request: string): string {
  return request.replace(/"[^"]*"|“[^“”]*”/g, '""');
}

function sentencesOf(request: string): string[] {
  return withoutQuotations(request)
    .split(/(?<=[.?!;])\s+|\n+/)
    .map((sentence) => sentence.replace(/^[\s*•>-]*(?:\d+[.)]\s+)?/, "").trim());
}

function changeInSentence(sentence: string): string | null {
  const clauses = sentence.split(/[,:—–]\s+|\s+(?:and|but|then|so|-)\s+/i).map((clause) => clause.trim());
  let asking = false;
  let reading = false;
  for (const [position, clause] of clauses.entries()) {
    const bare = clause.replace(LEAD_IN, "");
    const led = bare !== clause;
    // In "must it read and update the field?" the second verb belongs to the question.
    const free = led || (!asking && !sentence.endsWith("?"));
    if (QUESTION.test(bare) && !(position === 0 && /^(?:when|where)\b/i.test(bare) && !sentence.endsWith("?"))) {
      if (new RegExp(`^${READING_VERB}\\b(?!.*\\b(?:how|why|what|whether|when)\\b)`, "i").test(bare)) reading = true;
      else asking = true;
      continue;
    }
    const verb = IMPERATIVE.exec(bare) ?? (reading ? null : UNLISTED_IMPERATIVE.exec(bare));
    if (free && verb) return verb[0];
  }
  return asking || reading || sentence.endsWith("?") ? null : (OBLIGATION.exec(sentence)?.[0] ?? null);
}

/** The words with which a request asks for a change to the tree. */
export function changeWords(request: string): string | null {
  return sentencesOf(request).map(changeInSentence).find(Boolean) ?? null;
}

export function questionWords(request: string): string | null {
  const openings = sentencesOf(request).map((sentence) => QUESTION.exec(sentence.replace(LEAD_IN, ""))?.[0]);
  return openings.find(Boolean) ?? (request.includes("?") ? "?" : null);
}

/** Not inside a file name, a path or an identifier. */
const ALONE_BEFORE = String.raw`(?<![\w./\x60-])`;
const ALONE_AFTER = String.raw`(?![\w/(\x60]|[.-]\w)`;
/** What may follow "the standard" when it is a noun. In "the standard library" it is an adjective. */
const AFTER_A_NOUN = anyOf(`
  allows? and ask asks calls? defines? demands? describes? dictates? does expects? for forbids? has in is lists? mandates?
  means? needs? on or permits? prescribes? prohibits? recommends? requires? requirements? provisions? rules? says? sections?
  so specif(?:y|ies) states? that to wants? when where which while with without about regarding but by as at if exactly
  fully now again too please itself everywhere`);
const AUTHORITY = String.raw`(?:(?:the|this|that|our)\s+(?:bound\s+|protocol\s+)?|per\s+|to\s+)(?:standard|specification|spec|rfc)(?:['’]s\b|(?=\s*(?:$|[,;:?!)]|\.(?!\w))|\s+${AFTER_A_NOUN}\b))`;
const COMPLIANCE = String.raw`(?:non-?)?(?:compl(?:y|ies|ying|iant|iance)|conform(?:s|ing|ant|ance)?)(?!\s+(?:tests?|folder|directory|module|page|report|badge|helper|function|class|variable)\b)`;
const STANDARD_TERMS = new RegExp(
  `${ALONE_BEFORE}(?:${AUTHORITY}|(?:(?:spec|standards?|rfc)-)?${COMPLIANCE}${ALONE_AFTER}|normative(?:ly)?${ALONE_AFTER})`,
  "i",
);

/** The words with which a request appeals to "the standard" or to compliance, without naming either. */
export function standardTerms(request: string): string | null {
  return STANDARD_TERMS.exec(withoutQuotations(request))?.[0] ?? null;
}
