import { groupBy } from "@/server/platform/collections";
import type { Modality, Provision } from "@/server/standards/document";
import { isWeaker } from "@/server/standards/extract/keywords";
import { NUMBER_WORDS } from "@/server/standards/extract/particulars";
import { sentencesOf } from "@/server/standards/extract/sentences";
import type { Standard } from "@/server/standards/standard";
import type { AnswerLine } from "./answer-lines";
import type { Objection } from "./packet";

const DENIED_FORCE =
  /(?:\bnot|n['’]t|\bno|\bnever|\bneither|\bnor|\brather than)\s+(?:(?:a|an|be|strictly|being|make it)\s+){0,2}(?:required?|requirements?|mandatory|mandated?|prohibit\w*|forbid\w*|must|shall|have to|recommended)\b/gi;
const FORCES: [Modality, RegExp][] = [
  ["SHALL", /\b(?:must|shall|required|requires|mandatory|mandates|prohibit(?:s|ed)|forbid(?:s|den)|ha(?:s|ve) to)\b/i],
  ["SHOULD", /\b(?:should|recommend(?:s|ed))\b/i],
];
const SPEAKS_FOR_THE_STANDARD = /\b(?:standard|specification|spec|provision|rule|section|must|shall|requires?d?)\b/i;

/** "one" and "zero" are too often no count at all, so they count only after "exactly". */
const NUMBER = new RegExp(
  String.raw`(?<![\w.])(?:0x[\da-f]+|\d+(?:,\d{3})*(?:\.\d+)*|${NUMBER_WORDS.slice(2).join("|")}|(?<=exactly )(?:one|zero))(?!\w|\.\d)` +
    String.raw`(?!\s+(?:\w+\s+)?(?:provisions|rules|requirements|permissions|recommendations|constraints|sections)\b)`,
  "gi",
);
const ANY_NUMBER = new RegExp(String.raw`0x[\da-f]+|\d+(?:,\d{3})*(?:\.\d+)*|\b(?:${NUMBER_WORDS.join("|")})\b`, "gi");
const IDENTIFIER = /`([A-Za-z_][\w.-]*)`|\b([A-Za-z][A-Za-z\d]*(?:_[A-Za-z\d]+)+|[a-z]+[A-Z]\w*)\b/g;

function numberKey(written: string): string {
  const word = NUMBER_WORDS.indexOf(written.toLowerCase());
  const value = word >= 0 ? word : Number(written.replaceAll(",", ""));
  return Number.isNaN(value) ? written : String(value);
}

/** "max size", `max_size` and `maxSize` are one name. */
function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

function forceObjection(sentence: string, cited: readonly Provision[]): Objection[] {
  const [first] = cited;
  const stated = FORCES.find(([, words]) => words.test(sentence.replace(DENIED_FORCE, "")))?.[0];
  if (!first || !stated || cited.some(({ modality }) => modality && !isWeaker(modality, stated))) return [];
  const reason = `it states ${first.label} as a ${stated}, and that is ${first.modality ? `a ${first.modality}` : "informative"}`;
  return [{ guard: "STRONGER_FORCE", reason }];
}

interface Statements {
  statements: { line: AnswerLine; cited: Provision[] }[];
  retrieved: readonly Provision[];
  standard: Standard;
  request: string;
}

/** Where an answer, in its own words, says more than the provisions do. */
export function overstatements({ statements, retrieved, standard, request }: Statements): Objection[] {
  const allCited = statements.flatMap(({ cited }) => cited);
  const headed = (provision: Provision): string => `${standard.section(provision.section)?.title} ${provision.text}`;
  const evidence = [standard.document.title, ...[...retrieved, ...allCited].map(headed)].join("\n");
  const numbers = new Set(evidence.match(ANY_NUMBER)?.map(numberKey));
  // The request's file and function names are the user's, and no invention.
  const names = lettersOf(`${evidence} ${request} ${standard.name}`);

  return [...groupBy(statements, ({ line }) => line.paragraph).values()].flatMap((paragraph) => {
    let current: Provision[] = [];
    return paragraph.flatMap(({ line, cited }) => {
      if (cited.length > 0) current = cited;
      return sentencesOf(line.prose).flatMap(({ start, end }) => {
        const whole = line.prose.slice(start, end);
        const own = line.names.filter(({ words }) => whole.includes(words)).flatMap(({ provisions }) => provisions);
        const sentence = [standard.name, ...line.naming].reduce((text, words) => text.replaceAll(words, " "), whole);
        if (current.length === 0 && !SPEAKS_FOR_THE_STANDARD.test(whole)) return [];
        const invented = [
          ...(sentence.match(NUMBER) ?? []).filter(
            (each) => !numbers.has(numberKey(each)) && !(each.includes(".") && standard.section(each)),
          ),
          ...[...sentence.matchAll(IDENTIFIER)]
            .map(([, quoted, bare]) => quoted ?? bare ?? "")
            .filter((name) => !name.startsWith("standard_") && !names.includes(lettersOf(name))),
        ];
        return [
          ...forceObjection(sentence, [own, current, allCited].find(({ length }) => length > 0) ?? []),
          ...invented.map((words): Objection => {
            const reason = `it credits the standard with "${words}", which nothing that it retrieved has`;
            return { guard: "UNSUPPORTED_DETAIL", reason };
          }),
        ];
      });
    });
  });
}
